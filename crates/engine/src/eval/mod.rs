//! For evaluating language models: fresh tasks, and grades for the replies.

mod grader;
mod prompt;
mod record;
mod summary;
mod tasks;

pub use grader::{Graded, Grader};
pub use summary::Summary;
pub use tasks::{Kind, Split, Task, TaskSet};
