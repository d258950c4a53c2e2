//! What people and programs are shown: reports, pictures and the page.

pub mod changes;
pub mod page;
pub mod picture;
pub mod report;
