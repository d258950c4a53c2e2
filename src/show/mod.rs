//! What people and programs are shown: reports, pictures and the page.

pub mod changes;
pub mod footage;
pub mod guide;
mod names;
pub mod page;
pub mod picture;
pub mod report;
