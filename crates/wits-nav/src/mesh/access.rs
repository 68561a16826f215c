//! What a filter and links make of a surface: which ground is open, and what leads where.

use std::ops::Range;
use std::sync::Arc;

use wits_core::{StateHash, math};

use super::link::Anchored;
use super::place::Place;
use super::reach::{Reach, Zones};
use super::{Area, Filter, NavMesh};
use crate::RouteLink;

/// How far a rebake may shift a link's end, in metres along each axis, before routes over it lapse.
const SHIFT: f32 = 0.05;

/// A mesh with the default filter and no links has none, and pays for none of this.
pub(super) struct Access {
    filter: Filter,
    /// By rising id.
    links: Arc<[Anchored]>,
    /// By the polygon in which they begin.
    hops: Vec<Hop>,
    reach: Reach,
    /// By island: all of it is allowed, and costs 1.
    is_plain: Vec<bool>,
    /// Of a metre of any allowed ground that the mesh has.
    pub least_cost: f64,
    /// Their part of the revision. Parts are joined by xor, so the order of calls does not show.
    stamp: StateHash,
}

/// One direction of a link that the filter allows.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub from: Place,
    pub to: Place,
    /// In units.
    pub cost: f64,
    /// Its `point` is not set.
    pub link: RouteLink,
}

impl NavMesh {
    /// The filter that its queries obey.
    pub fn filter(&self) -> &Filter {
        self.access.as_ref().map_or(Filter::OPEN, |access| &access.filter)
    }

    /// Changes the costs and the forbidden areas for every query, with no baking.
    pub fn set_filter(&mut self, filter: &Filter) {
        let links = self.access.as_ref().map(|access| access.links.clone());
        self.set_access(filter.clone(), links.unwrap_or_default());
    }

    /// The same mesh under another filter, for one query or for one kind of character.
    ///
    /// It shares the polygons. Making it takes time for each link and each connected stretch of
    /// one area, and allocates, so keep it if it will be asked again.
    #[must_use]
    pub fn with_filter(&self, filter: &Filter) -> Self {
        let mut mesh = self.clone();
        mesh.set_filter(filter);
        mesh
    }

    pub(super) fn anchored(&self) -> &[Anchored] {
        self.access.as_ref().map_or(&[], |access| &access.links)
    }

    pub(super) fn set_access(&mut self, filter: Filter, links: Arc<[Anchored]>) {
        self.revision.0 ^= self.access.take().map_or(0, |old| old.stamp.0);
        if filter == *Filter::OPEN && links.is_empty() {
            return;
        }
        let surface = &*self.surface;
        let is_open =
            |end: &Place| filter.cost(Area(surface.polygons[end.polygon as usize].area)).is_some();
        let mut hops = Vec::new();
        for anchored @ Anchored { link, ends: [a, b] } in links.iter() {
            let Some(factor) = filter.cost(link.area).filter(|_| is_open(a) && is_open(b)) else {
                continue;
            };
            let hop = Hop {
                from: *a,
                to: *b,
                cost: anchored.cost() * f64::from(factor) / surface.unit,
                link: RouteLink { point: 0, id: link.id, kind: link.kind },
            };
            hops.push(hop);
            hops.extend(link.both_ways.then_some(Hop { from: *b, to: *a, ..hop }));
        }
        hops.sort_by_key(|hop| hop.from.polygon);

        let zones = self.zones.get_or_init(|| Zones::new(surface).into());
        let (mut is_plain, mut least_cost) = (vec![true; surface.islands.len()], f32::MAX);
        for &(area, island) in &zones.kinds {
            is_plain[island as usize] &= filter.cost(area) == Some(1.0);
            least_cost = math::min(least_cost, filter.cost(area).unwrap_or(f32::MAX));
        }
        let given: Vec<_> = links.iter().map(|anchored| anchored.link).collect();
        let stamp = wits_core::hash(&(&filter, given))
            .expect("numbers and lists of known length always encode");
        self.revision.0 ^= stamp.0;
        self.access = Some(Arc::new(Access {
            reach: Reach::new(zones.clone(), &filter, &hops),
            least_cost: least_cost.into(),
            filter,
            links,
            hops,
            is_plain,
            stamp,
        }));
    }

    /// What a metre of a polygon costs, or `None` if it is forbidden.
    #[inline]
    pub(super) fn cost_of(&self, polygon: u32) -> Option<f32> {
        let Some(access) = &self.access else { return Some(1.0) };
        access.filter.cost(Area(self.surface.polygons[polygon as usize].area))
    }

    /// The polygon on the other side of an edge, if it is allowed.
    #[inline]
    pub(super) fn open_beyond(&self, edge: u32) -> Option<u32> {
        self.surface.beyond(edge).filter(|&polygon| self.cost_of(polygon).is_some())
    }

    /// Whether a route leads from an allowed polygon to another polygon.
    #[inline]
    pub(super) fn reaches(&self, from: u32, to: u32) -> bool {
        match &self.access {
            Some(access) => access.reach.leads(from, to),
            None => self.is_plain_walk(from, to),
        }
    }

    /// Whether two polygons are on one island, all of which is allowed and costs 1.
    #[inline]
    pub(super) fn is_plain_walk(&self, from: u32, to: u32) -> bool {
        let [a, b] = [from, to].map(|polygon| self.surface.polygons[polygon as usize].island);
        a == b && self.access.as_ref().is_none_or(|access| access.is_plain[a as usize])
    }

    pub(super) fn hops(&self) -> &[Hop] {
        self.access.as_ref().map_or(&[], |access| &access.hops)
    }

    /// The indices of the hops that begin in a polygon.
    #[inline]
    pub(super) fn hops_from(&self, polygon: u32) -> Range<usize> {
        let hops = self.hops();
        let first = hops.partition_point(|hop| hop.from.polygon < polygon);
        first..first + hops[first..].iter().take_while(|hop| hop.from.polygon == polygon).count()
    }

    pub(super) fn has_hop(&self, link: &RouteLink, from: [f32; 3], to: [f32; 3]) -> bool {
        let is_at = |place: Place, point: [f32; 3]| {
            (0..3).all(|axis| (place.point[axis] - point[axis]).abs() <= SHIFT)
        };
        self.hops().iter().any(|hop| {
            (hop.link.id, hop.link.kind) == (link.id, link.kind)
                && is_at(hop.from, from)
                && is_at(hop.to, to)
        })
    }
}
