//! Progress along one route.

use serde::{Deserialize, Serialize};
use wits_core::{Ticks, math};

use super::distance;
use crate::{Ground, LinkKind, Route};

/// A route, and a place on it.
///
/// The place is a count of ticks into a straight stretch, not a sum of small moves, so no rounding
/// builds up and every frame rate gives the same bits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Walk {
    pub route: Route,
    /// The index of the point at which the stretch ends.
    next: u32,
    from: [f32; 3],
    elapsed: Ticks,
    duration: Ticks,
    /// The route was dropped in the middle of a link, and only the rest of that link is left.
    is_landing: bool,
}

impl Walk {
    /// Sets off along a route that was just found, to end `stop_short` metres before it does.
    pub fn begin(&mut self, position: [f32; 3], stop_short: f32, speed: f64) {
        self.is_landing = false;
        self.shorten(stop_short);
        let on_route = self.route.points.len() > 1 && self.route.points[0] == position;
        self.next = u32::from(on_route);
        self.begin_stretch(position, speed);
    }

    /// Drops the route. A link that was entered is still crossed, as there is no ground on it.
    pub fn clear(&mut self) {
        self.is_landing = self.is_on_link();
        self.route.points.truncate(if self.is_landing { self.next as usize + 1 } else { 0 });
    }

    /// Whether the end of the route is only the end of a link, and so no arrival.
    pub fn is_landing(&self) -> bool {
        self.is_landing
    }

    /// Whether it is part of the way across a link.
    #[inline]
    pub fn is_on_link(&self) -> bool {
        self.is_under_way() && self.elapsed > Ticks::ZERO && self.link().is_some()
    }

    /// The kind of link that the stretch is.
    #[inline]
    fn link(&self) -> Option<LinkKind> {
        Some(self.route.link_from(self.next.checked_sub(1)? as usize)?.kind)
    }

    #[inline]
    pub fn is_under_way(&self) -> bool {
        (self.next as usize) < self.route.points.len()
    }

    /// Whether what is left takes no time.
    pub fn is_trivial(&self) -> bool {
        self.ahead().len() <= 1 && self.duration == Ticks::ZERO && self.link().is_none()
    }

    pub fn ahead(&self) -> &[[f32; 3]] {
        self.route.points.get(self.next as usize..).unwrap_or_default()
    }

    /// Every point that it holds.
    pub fn points(&self) -> impl Iterator<Item = [f32; 3]> {
        self.route.points.iter().copied().chain([self.from])
    }

    pub fn velocity(&self) -> [f32; 3] {
        match self.ahead().first() {
            Some(to) if self.duration > Ticks::ZERO => {
                [0, 1, 2].map(|axis| (to[axis] - self.from[axis]) / self.duration.secs_f32())
            }
            _ => [0.0; 3],
        }
    }

    /// Whether the rest of the route can be walked on a level that may have changed.
    #[inline]
    pub fn holds_on(&mut self, ground: &(impl Ground + ?Sized), position: [f32; 3]) -> bool {
        let revision = ground.revision();
        std::mem::replace(&mut self.route.revision, revision) == revision
            || self.route.holds_from(self.next as usize, position, ground)
    }

    /// Walks for `dt`. When that reaches the end of the route, returns the time left over.
    #[inline]
    pub fn advance(
        &mut self,
        mut dt: Ticks,
        speed: f64,
        position: &mut [f32; 3],
        heading: &mut f32,
    ) -> Option<Ticks> {
        while let Some(&to) = self.route.points.get(self.next as usize) {
            if self.elapsed == Ticks::ZERO
                && self.duration > Ticks::ZERO
                && distance(self.from, to) > 0.0
            {
                *heading = math::heading(to[0] - self.from[0], to[2] - self.from[2]);
            }
            let needed = self.duration - self.elapsed;
            if dt < needed {
                self.elapsed += dt;
                *position = between(self.from, to, self.share() as f32);
                return None;
            }
            dt -= needed;
            *position = to;
            self.next += 1;
            self.begin_stretch(to, speed);
        }
        Some(dt)
    }

    /// Keeps the place, and takes the rest of the stretch at another speed.
    pub fn retime(&mut self, speed: f64) {
        let share = self.share();
        self.begin_stretch(self.from, speed);
        self.elapsed = Ticks((share * self.duration.0 as f64 + 0.5) as u64);
    }

    fn begin_stretch(&mut self, from: [f32; 3], speed: f64) {
        let length = self.ahead().first().map_or(0.0, |&to| {
            let (across, rise) = (f64::from(distance(from, to)), f64::from(to[1] - from[1]));
            match self.link() {
                None => across,
                Some(LinkKind::Teleport) => 0.0,
                Some(_) => (across * across + rise * rise).sqrt(),
            }
        });
        let seconds = if length > 0.0 { length / speed } else { 0.0 };
        self.from = from;
        self.elapsed = Ticks::ZERO;
        self.duration = Ticks::from_secs(seconds).unwrap_or(Ticks::NEVER);
    }

    /// How much of the stretch lies behind.
    #[inline]
    fn share(&self) -> f64 {
        self.elapsed.0 as f64 / self.duration.0.max(1) as f64
    }

    /// It goes back no farther than the end of the last link.
    fn shorten(&mut self, mut metres: f32) {
        let kept = self.route.links.last().map_or(0, |link| link.point as usize + 1);
        let points = &mut self.route.points;
        while metres > 0.0
            && let [.., before, last] = &mut points[kept..]
        {
            let length = distance(*before, *last);
            if length > metres {
                *last = between(*before, *last, 1.0 - metres / length);
                return;
            }
            metres -= length;
            points.pop();
        }
    }
}

/// A route promises walkable ground for exactly this formula, with `t` short of 1.
#[inline]
fn between(a: [f32; 3], b: [f32; 3], t: f32) -> [f32; 3] {
    let t = math::min(t, 1.0f32.next_down());
    [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * t)
}
