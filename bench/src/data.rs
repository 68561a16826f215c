//! The outside data, which is no part of the repository.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

/// The files in a folder of `WITS_DATA` whose names end in `suffix`, sorted. None is an error.
pub fn files(folder: &str, suffix: &str) -> Result<Vec<PathBuf>> {
    let root = std::env::var_os("WITS_DATA")
        .with_context(|| format!("set WITS_DATA to the folder that holds {folder}/"))?;
    let folder = PathBuf::from(root).join(folder);
    let mut files = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        files.push(entry?.path());
    }
    files.retain(|path| path.to_string_lossy().to_lowercase().ends_with(suffix));
    files.sort();
    ensure!(!files.is_empty(), "{} holds no *{suffix}", folder.display());
    Ok(files)
}
