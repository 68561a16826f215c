//! What a character sees, and how that reaches its memory.

use serde::{Deserialize, Serialize};
use wits_core::{CharacterId, Ticks, math};
use wits_decide::{Key, Memory, MemoryError, Typed};
use wits_nav::{Ground, Level};

use crate::WorldError;
use crate::body::{Bodies, Body, Team, distance_squared};
use crate::buckets::Buckets;

/// How a character sees. It notices the nearest member of a team that is in range, in its cone and
/// not behind a wall, and keeps its eyes on that one until a wall or the range hides it.
///
/// Sight writes those of these variables that the brain declares: `alert` (bool), `inRange` (bool),
/// `target` (point) and `seen` (character).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "an object of sight settings")]
pub struct Sight {
    /// How far it sees, in metres, from 0 up.
    pub range: f32,
    /// Its field of view from edge to edge, in degrees, from 0 to 360.
    pub cone: f32,
    /// `inRange` turns true when the target is this near, in metres.
    pub reach: f32,
    /// `inRange` stays true until the target is this many metres beyond `reach`. Without it, a
    /// target that walks away would cancel every windup at once.
    pub leeway: f32,
    /// How long `alert` stays true after the target is lost, in seconds.
    pub linger: f32,
}

impl Default for Sight {
    fn default() -> Self {
        Self { range: 10.0, cone: 120.0, reach: 1.5, leeway: 1.0, linger: 2.0 }
    }
}

impl Sight {
    pub(crate) fn check(&self) -> Result<(), WorldError> {
        const MOST: f32 = 1e9;
        let Self { range, cone, reach, leeway, linger } = *self;
        let settings = [
            ("range", range, MOST),
            ("cone", cone, 360.0),
            ("reach", reach, MOST),
            ("leeway", leeway, MOST),
            ("linger", linger, MOST),
        ];
        match settings.into_iter().find(|&(_, value, most)| !(0.0..=most).contains(&value)) {
            Some((setting, value, most)) => Err(WorldError::Sight { setting, value, most }),
            None => Ok(()),
        }
    }
}

/// One character's sight, and what it has in view.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Eyes {
    pub sight: Sight,
    pub looks_for: Team,
    seen: CharacterId,
    in_range: bool,
    alert_until: Ticks,
}

/// Everything that eyes can look at.
pub(crate) struct Scene<'a> {
    pub level: &'a Level,
    pub bodies: &'a Bodies,
    /// By team; only those that somebody looks for are filled.
    pub teams: &'a [Buckets],
    pub now: Ticks,
}

/// A candidate's squared distance, id and position.
pub(crate) type Candidate = (f32, CharacterId, [f32; 3]);

impl Eyes {
    pub fn new(looks_for: Team, sight: Sight) -> Self {
        Self {
            sight,
            looks_for,
            seen: CharacterId::NOBODY,
            in_range: false,
            alert_until: Ticks::ZERO,
        }
    }

    #[inline]
    pub fn look(
        &mut self,
        me: &Body,
        scene: &Scene,
        candidates: &mut Vec<Candidate>,
        keys: &SightKeys,
        memory: &mut Memory,
    ) {
        let kept = self.keep(me, scene);
        let found = kept.or_else(|| self.notice(me, scene, candidates));
        let Sight { reach, leeway, linger, .. } = self.sight;
        let reach = if self.in_range && kept.is_some() { reach + leeway } else { reach };
        self.in_range = found.is_some_and(|(squared, ..)| squared <= reach * reach);
        if let Some((.., position)) = found {
            write(memory, keys.target, position);
        } else if self.seen != CharacterId::NOBODY {
            self.alert_until = scene.now + Ticks::from_secs(linger.into()).unwrap_or_default();
        }
        self.seen = found.map_or(CharacterId::NOBODY, |(_, id, _)| id);
        write(memory, keys.alert, found.is_some() || scene.now < self.alert_until);
        write(memory, keys.in_range, self.in_range);
        write(memory, keys.seen, self.seen);
    }

    #[inline]
    fn keep(&self, me: &Body, scene: &Scene) -> Option<Candidate> {
        let target = scene.bodies.get(self.seen)?;
        let squared = distance_squared(me.position, target.position);
        (squared <= self.sight.range * self.sight.range
            && scene.level.can_see(me.position, target.position))
        .then_some((squared, target.id, target.position))
    }

    #[inline]
    fn notice(&self, me: &Body, scene: &Scene, near: &mut Vec<Candidate>) -> Option<Candidate> {
        near.clear();
        let team = &scene.teams[usize::from(self.looks_for.0)];
        team.near(me.position, self.sight.range, |id, position, squared| {
            if id != me.id {
                near.push((squared, id, position));
            }
        });
        if self.sight.cone < 360.0 && !near.is_empty() {
            let [ahead_x, ahead_z] = math::direction(me.heading);
            let least = math::cos(self.sight.cone.to_radians() / 2.0);
            near.retain(|&(_, _, [x, _, z])| {
                let (dx, dz) = (x - me.position[0], z - me.position[2]);
                dx * ahead_x + dz * ahead_z >= least * (dx * dx + dz * dz).sqrt()
            });
        }
        near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        near.iter().copied().find(|&(.., position)| scene.level.can_see(me.position, position))
    }
}

/// The variables of one brain that sight writes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SightKeys {
    alert: Option<Key<bool>>,
    in_range: Option<Key<bool>>,
    target: Option<Key<[f32; 3]>>,
    seen: Option<Key<CharacterId>>,
}

impl SightKeys {
    /// Fails when the brain has one of the names with another type, or none of them.
    pub fn of(memory: &Memory) -> Result<Self, WorldError> {
        fn key<T: Typed>(memory: &Memory, name: &str) -> Result<Option<Key<T>>, MemoryError> {
            memory.contains(name).then(|| memory.key(name)).transpose()
        }
        match (
            key(memory, "alert")?,
            key(memory, "inRange")?,
            key(memory, "target")?,
            key(memory, "seen")?,
        ) {
            (None, None, None, None) => Err(WorldError::UnusedSight),
            (alert, in_range, target, seen) => Ok(Self { alert, in_range, target, seen }),
        }
    }
}

#[inline]
fn write<T: Typed>(memory: &mut Memory, key: Option<Key<T>>, value: T) {
    if let Some(key) = key {
        // It fails only when the game has since removed the variable, and so does not want it.
        let _ = memory.set(key, value);
    }
}
