//! The gesture machine as a table, which both the workspace and its diagram read.

use serde::{Deserialize, Serialize};

use crate::choice;

choice! {
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Mode as "mode" {
        Ruler = "ruler",
        Object = "object",
        Draw = "draw",
        Erase = "erase",
        Protractor = "protractor",
        Paper = "paper",
        Compass = "compass",
        Straightedge = "straightedge",
    }
}

choice! {
    #[derive(Serialize, Deserialize)]
    pub enum State as "gesture" {
        NoTouches = "NoTouches",
        TranslateTool = "TranslateTool",
        TouchEndTool = "TouchEndTool",
        ScaleTool = "ScaleTool",
        RotateTool = "RotateTool",
        TranslateObj = "TranslateObj",
        TouchEndObj = "TouchEndObj",
        ScaleObj = "ScaleObj",
        RotateObj = "RotateObj",
        FlipObj = "FlipObj",
        PencilEnd = "PencilEnd",
        DrawLine = "DrawLine",
        DrawArc = "DrawArc",
    }
}

/// The state that each way of touching a spine leads to.
#[derive(Debug, Clone, Copy)]
pub struct Rules {
    pub at_start: State,
    pub at_end: State,
    /// From `at_end`, if the spine can change its length. If not, `across` serves.
    pub along: State,
    pub across: State,
    pub two_fingers: Option<State>,
}

impl Mode {
    /// Whether one drag makes a whole move, with no spine to place first.
    pub fn draws_by_drag(self) -> bool {
        matches!(self, Self::Compass | Self::Straightedge)
    }

    pub fn rules(self) -> Option<Rules> {
        use State::*;
        let (at_start, at_end, along, across, two_fingers) = match self {
            Self::Ruler | Self::Protractor => {
                (TranslateTool, TouchEndTool, ScaleTool, RotateTool, None)
            }
            Self::Object | Self::Paper => {
                (TranslateObj, TouchEndObj, ScaleObj, RotateObj, Some(FlipObj))
            }
            Self::Draw => (DrawLine, PencilEnd, DrawLine, DrawArc, None),
            Self::Erase | Self::Compass | Self::Straightedge => return None,
        };
        Some(Rules { at_start, at_end, along, across, two_fingers })
    }
}
