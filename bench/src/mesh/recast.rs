//! Recast, through `recast.cpp`.

use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

use anyhow::{Context, Result, ensure};
use wits_nav::BakeSettings;

use super::Level;

/// A level as Recast baked it. It points to the `Baked` of `recast.h`.
pub struct Recast(pub(super) NonNull<c_void>);

#[repr(C)]
pub struct Summary {
    pub polygons: c_int,
    pub area: f64,
    pub largest_island: f64,
}

unsafe extern "C" {
    fn recast_bake(
        settings: &[f32; 6],
        vertices: *const [f32; 3],
        vertex_count: c_int,
        triangles: *const [u32; 3],
        count: c_int,
    ) -> Option<NonNull<c_void>>;
    fn recast_summary(baked: NonNull<c_void>) -> Summary;
    fn recast_free(baked: NonNull<c_void>);
}

impl Recast {
    pub fn bake(Level { vertices, triangles, .. }: &Level) -> Result<Self> {
        let BakeSettings { radius, height, climb, slope, cell, cell_height, .. } =
            Default::default();
        ensure!(!triangles.is_empty(), "the level has no triangles");
        // SAFETY: the counts are those of the slices, and a level's indices were checked as it was read.
        let baked = unsafe {
            recast_bake(
                &[radius, height, climb, slope, cell, cell_height],
                vertices.as_ptr(),
                vertices.len().try_into()?,
                triangles.as_ptr(),
                triangles.len().try_into()?,
            )
        };
        baked.map(Self).context("Recast failed")
    }

    pub fn summary(&self) -> Summary {
        // SAFETY: the pointer lives until `drop`.
        unsafe { recast_summary(self.0) }
    }
}

impl Drop for Recast {
    fn drop(&mut self) {
        // SAFETY: it came from `recast_bake`, and is freed only here.
        unsafe { recast_free(self.0) }
    }
}
