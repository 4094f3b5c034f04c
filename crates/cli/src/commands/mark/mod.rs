//! `hanoi mark`: builds and runs each program. What its runs amount to is for the engine to say.

mod capture;
mod class;
mod ending;
mod feedback;
mod host;
mod java;
mod names;
mod notebook;
mod options;
mod process;
mod program;
mod recipe;
mod sandbox;
mod scratch;
mod student;
mod submission;
mod table;
mod tools;
mod tracer;

use std::collections::BTreeMap;
use std::io::Write;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::{io, thread};

use anyhow::{Context, Result, ensure};

use super::Answer;
use crate::language::{pick, say};
use crate::progress::Bar;
use crate::{input, output};
use class::Class;
pub use options::Mark;
use student::{Student, StudentRow};
pub use submission::Submission;
use table::{Layout, Table};

impl Mark {
    pub fn run(self) -> Result<Answer> {
        let paths = input::expand(&self.paths)?;
        ensure!(
            !self.gradescope || paths.len() == 1,
            pick(
                "--gradescope gives the results of one student, so it takes one path",
                "--gradescope 只输出一位学生的结果，因此只能给出一个路径",
            )
        );
        let students = paths.iter().map(|path| Student::new(path, &self));
        let students = students.collect::<Result<Vec<_>>>()?;
        let class = Class::new(&self, &students)?;
        let Some(path) = &self.output else {
            let print = |text: &str| output::to_stdout(|out| out.write_all(text.as_bytes()));
            return self.report(&class, &students, print);
        };
        // The file is opened first and written last, when no program can have filled the disk.
        let mut answer = None;
        let written = output::to_file(path, |file| {
            let mut whole = String::new();
            let result = self.report(&class, &students, |text| {
                whole += text;
                Ok(())
            });
            match answer.insert(result) {
                Ok(_) => file.write_all(whole.as_bytes()),
                Err(_) => Err(io::ErrorKind::Other.into()),
            }
        });
        let answer = answer.transpose()?;
        written.map(|()| answer.unwrap_or(Answer::No))
    }

    fn report(
        &self,
        class: &Class,
        students: &[Student],
        mut print: impl FnMut(&str) -> Result<()>,
    ) -> Result<Answer> {
        let mut table = Table::new(self.layout(), students, self.recursive);
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.unwrap_or(cores);
        mark_all(class, students, threads, |row| print(&table.add(&row)))?;
        print(&table.summary())?;
        Ok(table.all_pass().into())
    }

    fn layout(&self) -> Layout {
        match (self.json, self.csv, self.gradescope) {
            (true, ..) => Layout::Json,
            (_, true, _) => Layout::Csv,
            (.., true) => Layout::Gradescope(self.disks.clone()),
            _ => Layout::Text,
        }
    }
}

/// Marks several students at once, and hands over each row as soon as those before it are done.
fn mark_all(
    class: &Class,
    students: &[Student],
    threads: usize,
    mut take: impl FnMut(StudentRow) -> Result<()>,
) -> Result<()> {
    let next_to_start = &AtomicUsize::new(0);
    thread::scope(|scope| {
        // When trouble drops the receiver, each worker stops after its present student.
        let (sender, receiver) = mpsc::channel();
        for _ in 0..threads.min(students.len()) {
            let sender = sender.clone();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                loop {
                    let index = next_to_start.fetch_add(1, Ordering::Relaxed);
                    let Some(student) = students.get(index) else {
                        break;
                    };
                    if sender.send((index, class.mark(student))).is_err() {
                        break;
                    }
                }
            });
            worker.with_context(|| {
                say!(
                    "cannot start {threads} threads",
                    "无法启动 {threads} 个线程"
                )
            })?;
        }
        drop(sender);

        let bar = Bar::new();
        let mut waiting = BTreeMap::new();
        let mut next_to_take = 0;
        for (index, row) in receiver {
            waiting.insert(index, row?);
            while let Some(row) = waiting.remove(&next_to_take) {
                take(row)?;
                next_to_take += 1;
            }
            if let Some(bar) = &bar {
                let done = (next_to_take + waiting.len()) as u64;
                let total = students.len() as u64;
                bar.show(done, total, || {
                    say!("marked {done} of {total}", "已批改 {done}/{total}")
                });
            }
        }
        Ok(())
    })
}
