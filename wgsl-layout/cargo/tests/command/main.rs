//! The real binary, on small workspaces that real cargo builds.

mod adopt;
mod audit;
mod coverage;
mod install;
mod manual;
mod project;
mod twins;
