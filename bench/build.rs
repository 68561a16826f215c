//! Compiles the shims over Debian's librecast-dev.

const SHIMS: &[&str] = &["src/mesh/recast.cpp", "src/mesh/detour.cpp"];

fn main() {
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .include("/usr/include/recastnavigation")
        .files(SHIMS)
        .compile("shims");
    for file in SHIMS.iter().chain(&["src/mesh/recast.h"]) {
        println!("cargo::rerun-if-changed={file}");
    }
    for library in ["Recast", "Detour"] {
        println!("cargo::rustc-link-lib={library}");
    }
}
