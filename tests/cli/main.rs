//! Tests that run the `gen-lean` binary with the real Lean. They share one binary, to build quickly.

mod corridor;
mod forge;
mod gate;
mod support;

mod archive;
mod cases;
mod contradictions;
mod editing;
mod errors;
mod guide;
mod kept;
mod layers;
mod limits;
mod looking;
mod manners;
mod mistakes;
mod new;
mod page;
mod parsed;
mod plan;
mod play;
mod probe;
mod real_game;
mod real_play;
mod real_verify;
mod recordings;
mod rejections;
mod serve;
mod solve;
mod stops;
mod theorems;
mod tricks;
mod verify;
mod worlds;
mod zips;
