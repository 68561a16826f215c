use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use wits_core::Problems;
use wits_import::{Model, parse_gltf, read_model};

use crate::{areas, assert_says, triangles};

/// A unit square's four corners, and then its two triangles.
fn square() -> (Value, Vec<u8>) {
    let corners = [0_f32, 0., 0., 0., 0., 1., 1., 0., 1., 1., 0., 0.].map(f32::to_le_bytes);
    let document = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "mode": 4 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR" },
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": 48 },
            { "buffer": 0, "byteOffset": 48, "byteLength": 6 },
        ],
        "buffers": [{}],
        "extensionsRequired": [],
    });
    (document, [corners.as_flattened(), &[0, 1, 2, 0, 2, 3]].concat())
}

/// The square again, as 16-bit corners and indices in meshopt's streams.
fn compressed_square() -> (Value, Vec<u8>) {
    // Only the low bytes of x and z change. Their steps, 0 0 1 0 and 0 1 0 -1, take 2 bits each.
    let (x, z) = ([1, 0b00_00_10_00, 0, 0, 0], [1, 0b00_10_00_01, 0, 0, 0]);
    let corners = [&[0xa0][..], &x, &[0; 3], &z, &[0; 3], &[0; 32]].concat();
    let indices = [&[0xe1, 0xf0, 0x00][..], &[0; 16]].concat();
    let view = |offset, bytes: &[u8], stride, count, mode| {
        json!({ "buffer": 1, "byteLength": count * stride, "byteStride": stride, "extensions": {
            "EXT_meshopt_compression": {
                "buffer": 0, "byteOffset": offset, "byteLength": bytes.len(),
                "byteStride": stride, "count": count, "mode": mode,
            },
        }})
    };
    let mut document = square().0;
    document["bufferViews"] = json!([
        view(0, &corners, 8, 4, "ATTRIBUTES"),
        view(corners.len(), &indices, 2, 6, "TRIANGLES")
    ]);
    document["accessors"][0]["componentType"] = json!(5122);
    document["accessors"][1]["componentType"] = json!(5123);
    (document, [corners, indices].concat())
}

fn glb((document, buffer): &(Value, Vec<u8>)) -> Vec<u8> {
    let json = document.to_string().into_bytes();
    let [all, first, second] = [28 + json.len() + buffer.len(), json.len(), buffer.len()]
        .map(|it| (it as u32).to_le_bytes());
    [&b"glTF\x02\0\0\0"[..], &all, &first, b"JSON", &json, &second, b"BIN\0", buffer].concat()
}

fn parse(bytes: &[u8]) -> Result<Model, Problems> {
    parse_gltf("a.glb", bytes, &mut |name| panic!("{name} was opened"))
}

fn square_with(pointer: &str, value: Value) -> Result<Model, Problems> {
    let mut file = square();
    *file.0.pointer_mut(pointer).unwrap() = value;
    parse(&glb(&file))
}

#[test]
fn a_buffer_may_be_a_chunk_a_data_uri_a_file_or_compressed() {
    let expected = triangles(&parse(&glb(&square())).unwrap());
    assert_eq!(expected[1], [[0.0, 0.0, 0.0], [1.0, 0.0, 1.0], [1.0, 0.0, 0.0]]);
    assert_eq!(triangles(&parse(&glb(&compressed_square())).unwrap()), expected);
    let (folder, (mut document, buffer)) = (tempfile::tempdir().unwrap(), square());
    std::fs::write(folder.path().join("é b.bin"), &buffer).unwrap();
    let embedded =
        format!("data:application/gltf-buffer;base64,{}", BASE64_STANDARD.encode(buffer));
    for uri in [&*embedded, "%C3%A9%20b.bin", "./é b.bin"] {
        document["buffers"][0]["uri"] = uri.into();
        std::fs::write(folder.path().join("a.GLTF"), format!("\u{feff}{document}")).unwrap();
        assert_eq!(triangles(&read_model(folder.path().join("a.GLTF")).unwrap()), expected);
    }
}

#[test]
fn a_child_is_placed_within_its_parent_and_a_mirrored_floor_still_faces_up() {
    let nodes = json!([
        { "children": [1], "translation": [10, 0, 0], "rotation": [0, 1, 0, 0], "mesh": 0 },
        { "matrix": [-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 5, 0, 1], "mesh": 0 },
    ]);
    let model = square_with("/nodes", nodes).unwrap();
    assert_eq!(areas(&model), [0.5, 0.5, 1.0, 1.0]);
    assert_eq!([model.vertices()[2], model.vertices()[6]], [[9.0, 0.0, -1.0], [11.0, 5.0, -1.0]]);
}

#[test]
fn a_double_sided_face_has_both_sides() {
    let mut file = square();
    file.0["materials"] = json!([{ "doubleSided": true }]);
    file.0["meshes"][0]["primitives"][0]["material"] = 0.into();
    assert_eq!(areas(&parse(&glb(&file)).unwrap()), [0.5, -0.5, 0.5, -0.5]);
}

#[test]
fn each_instance_is_a_copy() {
    let instances = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } });
    let model = square_with("/nodes/0", json!({ "mesh": 0, "extensions": instances })).unwrap();
    assert_eq!((model.faces().len(), model.vertices()[10]), (8, [2.0, 0.0, 2.0]));
}

#[test]
fn strips_and_fans_keep_their_winding() {
    for (mode, indices) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut file = square();
        file.0["meshes"][0]["primitives"][0]["mode"] = mode.into();
        file.0["accessors"][1]["count"] = 4.into();
        file.1[48..52].copy_from_slice(&indices);
        assert_eq!(areas(&parse(&glb(&file)).unwrap()), [0.5, 0.5]);
    }
}

#[test]
fn a_buffer_outside_the_folder_is_never_opened() {
    for uri in ["../b.bin", "%2e%2e/b.bin", "a\\..\\..\\b.bin", "/b.bin", "C:\\b.bin", "file:b.bin"]
    {
        assert_says(square_with("/buffers/0", json!({ "uri": uri })), "outside the level's folder");
    }
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_not_followed() {
    let ([here, there], (mut document, buffer)) =
        ([(); 2].map(|()| tempfile::tempdir().unwrap()), square());
    std::fs::write(there.path().join("b.bin"), buffer).unwrap();
    std::os::unix::fs::symlink(there.path().join("b.bin"), here.path().join("b.bin")).unwrap();
    document["buffers"][0]["uri"] = "b.bin".into();
    std::fs::write(here.path().join("a.gltf"), document.to_string()).unwrap();
    assert_says(read_model(here.path().join("a.gltf")), "outside the level's folder");
}

#[test]
fn a_bad_document_is_refused_with_its_cause() {
    for (pointer, value, expected) in [
        ("/asset/version", json!("1.0"), "not glTF 2"),
        ("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "draco"),
        ("/nodes/0", json!({ "children": [0] }), "its own ancestor"),
        ("/nodes/0/mesh", json!(3), "there is no mesh 3"),
        ("/nodes/0", json!({ "mesh": 0, "scale": [1e300, 1, 1] }), "finite"),
        ("/accessors/0/count", json!(3), "there is no vertex 3"),
        ("/accessors/0/count", json!(5), "run past the end"),
        ("/accessors/0/count", json!(u32::MAX), "over the limit"),
        ("/bufferViews/1/byteLength", json!(7), "past the end of buffer 0"),
        ("/meshes/0/primitives/0/mode", json!(1), "no triangles"),
    ] {
        assert_says(square_with(pointer, value), expected);
    }
}

#[test]
fn a_cut_file_is_refused_and_a_changed_byte_is_refused_or_gives_sound_faces() {
    for bytes in [glb(&square()), glb(&compressed_square())] {
        for at in 0..bytes.len() {
            assert!(parse(&bytes[..at]).is_err());
            for byte in [0, b'9', 0xfe, 0xff] {
                let changed = [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
                assert!(parse(&changed).ok().is_none_or(|model| model.geometry().is_ok()));
            }
        }
    }
}
