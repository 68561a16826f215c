//! Ways between two places that are not walked: jumps, ladders and teleports.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::place::{Place, SnapLimits};
use super::{Area, NavMesh};

/// How a link is crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LinkKind {
    /// A leap or a drop.
    Jump,
    /// A climb.
    Ladder,
    /// It takes no time, and adds nothing to a route's length.
    Teleport,
    /// A kind of the game's own.
    Other(u16),
}

/// A way from one place on a navmesh to another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Link {
    /// The game's number for it. A mesh has one link for each.
    pub id: u32,
    /// How it is crossed.
    pub kind: LinkKind,
    /// Where it begins. Each end snaps to the ground within the default [`SnapLimits`].
    pub from: [f32; 3],
    /// Where it ends.
    pub to: [f32; 3],
    /// Whether it can be taken backwards too.
    pub both_ways: bool,
    /// A filter that forbids this area shuts the link, and the area's cost multiplies the link's.
    pub area: Area,
    /// As much as this many metres of plain ground, from 0 to 10⁹. `None` takes the distance
    /// between its ends in three dimensions, or 0 for a teleport.
    pub cost: Option<f32>,
}

/// Why the link with this id was not added.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// This end is too far from any polygon, or is not a finite point.
    #[error("link {0} has no ground near its end at {1:?}: move that end onto the navmesh")]
    NoGround(u32, [f32; 3]),
    /// Both ends snap to one point.
    #[error("link {0} ends where it begins: move one end nearer to the ground that it is for")]
    LeadsNowhere(u32),
    /// Its area is not below [`Area::COUNT`].
    #[error("link {0} is in area {1}, but areas run from 0 to 63")]
    Area(u32, u8),
    /// Its cost is out of range, or NaN.
    #[error("link {0} costs {1}: give a number from 0 to 1e9")]
    Cost(u32, f32),
    /// The mesh has [`NavMesh::MAX_LINKS`] already.
    #[error("link {0} is one too many: a navmesh holds {most}", most = NavMesh::MAX_LINKS)]
    TooMany(u32),
}

impl Link {
    /// A link that leads one way, in area 0, at the cost of its length.
    pub fn new(
        id: u32,
        kind: LinkKind,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
    ) -> Self {
        let (from, to) = (from.into(), to.into());
        Self { id, kind, from, to, both_ways: false, area: Area::default(), cost: None }
    }

    /// Sets [`both_ways`](Self::both_ways).
    #[must_use]
    pub fn with_both_ways(self, both_ways: bool) -> Self {
        Self { both_ways, ..self }
    }

    /// Sets [`area`](Self::area).
    #[must_use]
    pub fn with_area(self, area: Area) -> Self {
        Self { area, ..self }
    }

    /// Sets [`cost`](Self::cost).
    #[must_use]
    pub fn with_cost(self, metres: f32) -> Self {
        Self { cost: Some(metres), ..self }
    }
}

/// A link, and the places of its ends.
#[derive(Clone, Copy)]
pub(super) struct Anchored {
    pub link: Link,
    pub ends: [Place; 2],
}

impl Anchored {
    /// In metres, before its area's cost.
    pub fn cost(&self) -> f64 {
        let [a, b] = self.ends.map(|end| end.point.map(f64::from));
        match (self.link.cost, self.link.kind) {
            (Some(cost), _) => cost.into(),
            (None, LinkKind::Teleport) => 0.0,
            (None, _) => (0..3).map(|axis| b[axis] - a[axis]).map(|d| d * d).sum::<f64>().sqrt(),
        }
    }
}

impl NavMesh {
    /// The most links that a mesh may have.
    pub const MAX_LINKS: usize = 10_000;

    /// Its links as they were given, by rising id.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Link> {
        self.anchored().iter().map(|anchored| anchored.link)
    }

    /// Adds a link, or replaces the one with its id. After an error the mesh is as it was.
    pub fn add_link(&mut self, link: Link) -> Result<(), LinkError> {
        self.add_links([link]).pop().map_or(Ok(()), Err)
    }

    /// Adds many links, faster than one by one, and says why it left out those that it did.
    /// `rebaked.add_links(old.links())` carries them over to a new mesh.
    #[must_use = "these links were left out"]
    pub fn add_links(&mut self, links: impl IntoIterator<Item = Link>) -> Vec<LinkError> {
        let mut all: BTreeMap<_, _> = self.anchored().iter().map(|it| (it.link.id, *it)).collect();
        let add = |link: Link| {
            if all.len() == Self::MAX_LINKS && !all.contains_key(&link.id) {
                return Err(LinkError::TooMany(link.id));
            }
            all.insert(link.id, self.anchor(link)?);
            Ok(())
        };
        let errors = links.into_iter().map(add).filter_map(Result::err).collect();
        self.set_access(self.filter().clone(), all.into_values().collect());
        errors
    }

    /// Takes away the link with this id, if there is one.
    pub fn remove_link(&mut self, id: u32) -> Option<Link> {
        let index = self.anchored().binary_search_by_key(&id, |it| it.link.id).ok()?;
        let mut links = self.anchored().to_vec();
        let removed = links.remove(index);
        self.set_access(self.filter().clone(), links.into());
        Some(removed.link)
    }

    /// Neither the filter nor the mesh's snap limits count, so the order of changes does not matter.
    fn anchor(&self, link: Link) -> Result<Anchored, LinkError> {
        if link.area.0 >= Area::COUNT {
            return Err(LinkError::Area(link.id, link.area.0));
        }
        if let Some(cost) = link.cost.filter(|cost| !(0.0..=1e9).contains(cost)) {
            return Err(LinkError::Cost(link.id, cost));
        }
        let place = |end| {
            self.nearest_unfiltered(end, SnapLimits::default(), |_| true)
                .ok_or(LinkError::NoGround(link.id, end))
        };
        let ends = [place(link.from)?, place(link.to)?];
        (ends[0].point != ends[1].point)
            .then_some(Anchored { link, ends })
            .ok_or(LinkError::LeadsNowhere(link.id))
    }
}
