//! The states that the ship and the UFO have in common.

use gx_engine::{State, StateMachine};

use super::space::Body;

pub(crate) const EXPLODING_TICKS: u32 = 60;
pub(crate) const IMMUNE_TICKS: u32 = 120;
/// The share of its speed that a wreck keeps.
const WRECK_DRIFT: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Life {
    Active,
    Exploding,
    Dead,
    Immune,
}

impl Life {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Exploding => "exploding",
            Self::Dead => "dead",
            Self::Immune => "immune",
        }
    }

    pub(crate) const fn is_flying(self) -> bool {
        matches!(self, Self::Active | Self::Immune)
    }
}

/// Their hooks change the craft's body, and need nothing else.
pub(super) type States = StateMachine<Life, Body, ()>;

pub(super) static COMMON: [State<Life, Body, ()>; 4] = [
    State::new(Life::Active),
    State::<_, Body, _>::new(Life::Exploding)
        .on_enter(|body, _| body.velocity *= WRECK_DRIFT)
        .on_update(|_, _, ticks| (ticks == EXPLODING_TICKS).then_some(Life::Dead)),
    State::<_, Body, _>::new(Life::Dead).on_enter(|body, _| body.velocity = gx_engine::Vec2::ZERO),
    State::new(Life::Immune).on_update(|_, _, ticks| (ticks == IMMUNE_TICKS).then_some(Life::Active)),
];
