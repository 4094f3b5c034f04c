//! One program in its scratch folder: how it is laid out, built and run.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use hanoi_engine::decode_text;
use hanoi_engine::mark::Size;

use super::host::Launch;
use super::process::{Finished, Limits};
use super::recipe::{CommandLine, DISKS, Recipe, Slots};
use super::sandbox::Access;
use super::scratch::{self, Scratch};
use super::submission::Unpacked;
use super::tools::SourceLanguage;
use super::{Class, java, names};

/// A run may print this much, and more for each move, which leaves room for pictures of the pegs.
const BASE_BYTES: usize = 4 << 20;
const BYTES_A_MOVE: usize = 2 << 10;
const MOST_BYTES: usize = 128 << 20;
/// How programs in each language take their first argument.
const ARGUMENTS: &str = "argv[1 argv[2 argparse args[0 Args[1 env::args";
/// How a script begins, and a program for Linux or for macOS.
#[cfg(unix)]
const EXECUTABLES: [&[u8]; 3] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"];

pub struct StudentProgram<'a> {
    class: &'a Class,
    recipe: &'a Recipe,
    /// It holds the source, the input and what is built. A run can read it, and cannot write it.
    folder: Scratch,
    /// The absolute paths that `{}` stands for.
    files: Vec<PathBuf>,
    main_class: String,
}

impl<'a> StudentProgram<'a> {
    /// A program that is used where it lies.
    pub fn at(file: &Path, class: &'a Class, recipe: &'a Recipe) -> Result<StudentProgram<'a>> {
        Ok(StudentProgram {
            class,
            recipe,
            folder: Scratch::new()?,
            files: vec![file.to_owned()],
            main_class: String::new(),
        })
    }

    /// A copy of these files, of which those named in `chosen` are the program.
    pub fn of(
        files: Vec<Unpacked>,
        chosen: &[PathBuf],
        class: &'a Class,
        recipe: &'a Recipe,
    ) -> Result<StudentProgram<'a>> {
        let mut program = StudentProgram::at(Path::new(""), class, recipe)?;
        program.files.clear();
        for mut file in files {
            let is_chosen = chosen.contains(&file.name);
            let language = SourceLanguage::of(&file.name).and(recipe.language);
            let is_java = language == Some(SourceLanguage::Java);
            // Java is told that its source is UTF-8, and no tool reads Notepad's UTF-16.
            if is_java || language.is_some() && Encoding::for_bom(&file.bytes).is_some() {
                let source = decode_text(&file.bytes);
                if is_java
                    && chosen.len() == 1
                    && let Some(name) = java::required_name(&source)
                {
                    file.name.set_file_name(names::fitted(&name));
                }
                file.bytes = source.into();
            }
            let path = program.sources().join(&file.name);
            write_copy(&path, &file.bytes)?;
            program.files.extend(is_chosen.then_some(path));
        }
        Ok(program)
    }

    fn sources(&self) -> PathBuf {
        self.folder.path().join("source")
    }

    fn products(&self) -> PathBuf {
        self.folder.path().join("built")
    }

    fn built(&self) -> PathBuf {
        self.products().join(format!("program{EXE_SUFFIX}"))
    }

    /// The text of its first file.
    pub fn source(&self) -> String {
        decode_text(&fs::read(&self.files[0]).unwrap_or_default())
    }

    /// The tool that runs it, if one does.
    pub fn tool(&self) -> Option<&Path> {
        self.recipe.run.tool.as_deref()
    }

    /// Whether its source reads an argument, and it is given none.
    pub fn lacks_argument(&self) -> bool {
        if self.recipe.run.has(DISKS) || SourceLanguage::of(&self.files[0]).is_none() {
            return false;
        }
        let source = self.source();
        ARGUMENTS.split(' ').any(|words| source.contains(words))
    }

    /// Builds it, if it needs that.
    pub fn build(&self, time: Duration) -> Result<Option<Finished>> {
        let Some(template) = &self.recipe.build else {
            return Ok(None);
        };
        let products = self.products();
        let is_java = self.recipe.language == Some(SourceLanguage::Java);
        let folder = if is_java { &self.built() } else { &products };
        fs::create_dir_all(folder).with_context(scratch::cannot_use)?;

        let limits = Limits {
            time,
            processor: Duration::MAX,
            output: BASE_BYTES,
            memory: 2 << 30,
            disk: 512 << 20,
            tasks: 1024,
        };
        let mut launch = self.launch(template, &self.files, 0, limits);
        launch.access.write.push(&products);
        let cache = self.class.folder.path().join("go");
        if self.recipe.language == Some(SourceLanguage::Go) {
            // Go compiles its library once for the class. No student's code runs in a build.
            fs::create_dir_all(&cache).with_context(scratch::cannot_use)?;
            launch.access.write.push(&cache);
            launch.variables.push(("GOCACHE", cache.as_ref()));
            launch.variables.push(("CGO_ENABLED", "0".as_ref()));
        }
        if let Some(folder) = self.files[0].parent().filter(|_| is_java) {
            launch.variables.push(("CLASSPATH", folder.as_ref()));
        }
        self.finish(launch).map(Some)
    }

    /// Finds where a Java program starts, once it is built. False if it has no such place.
    pub fn find_start(&mut self) -> bool {
        if self.recipe.language != Some(SourceLanguage::Java) {
            return true;
        }
        let only_file = self.files.first().filter(|_| self.files.len() == 1);
        let class = java::main_class(&self.built(), only_file.map(PathBuf::as_path));
        self.main_class = class.unwrap_or_default();
        !self.main_class.is_empty()
    }

    /// Runs it at one size, with `more` after its input.
    pub fn run(&self, size: &Size, more: &str, time: Duration) -> Result<Finished> {
        self.start(size.disks(), more, limits_for(size, time), false)
    }

    /// Whether a Python program's moves come from a recursion, unless it does not end as usual.
    pub fn is_recursive(&self, size: &Size) -> Result<Option<bool>> {
        // With fewer disks, a recursion need not show. With more, it is slow to watch.
        let disks = size.disks().clamp(3, 6);
        let time = self.class.timeout.saturating_mul(2);
        let run = self.start(disks, "", limits_for(size, time), true)?;
        Ok(match run.output.rsplit(|&byte| byte == b'\n').next() {
            Some(b"recursive") => Some(true),
            Some(b"not recursive") => Some(false),
            _ => None,
        })
    }

    fn start(&self, disks: u32, more: &str, limits: Limits, is_watched: bool) -> Result<Finished> {
        let filled = |template: &str| template.replace(DISKS, &disks.to_string());
        let input = self.folder.path().join("input");
        // ext4 sends a file that is written over to the disk at once, but not a new one.
        let _ = fs::remove_file(&input);
        fs::write(&input, filled(&self.class.input) + more).with_context(scratch::cannot_use)?;

        let call = self.class.call.as_deref().map(filled);
        let tracer = [self.class.tracer.script.clone()];
        let needs_tracer = is_watched || call.is_some();
        let files = if needs_tracer {
            &tracer
        } else {
            &self.files[..]
        };
        let mut launch = self.launch(&self.recipe.run, files, disks, limits);
        launch.input = Some(&input);
        launch
            .variables
            .push(("PYTHONIOENCODING", "utf-8".as_ref()));
        if needs_tracer {
            launch.access.read.push(&tracer[0]);
            let variables = [
                Some(("HANOI_PROGRAM", self.files[0].as_os_str())),
                call.as_ref().map(|call| ("HANOI_CALL", OsStr::new(call))),
                is_watched.then_some(("HANOI_WATCH", OsStr::new("1"))),
            ];
            launch.variables.extend(variables.into_iter().flatten());
        }
        self.finish(launch)
    }

    fn launch(
        &self,
        template: &CommandLine,
        files: &[PathBuf],
        disks: u32,
        limits: Limits,
    ) -> Launch<'_> {
        let slots = Slots {
            program: files,
            built: &self.built(),
            main_class: &self.main_class,
            disks,
        };
        Launch {
            command: template.command(slots),
            is_students: template.tool.is_none(),
            variables: Vec::new(),
            input: None,
            access: Access {
                read: vec![self.folder.path(), &self.files[0]],
                write: Vec::new(),
            },
            limits,
        }
    }

    /// Runs a command. Its messages name the files as their author knows them.
    fn finish(&self, launch: Launch) -> Result<Finished> {
        let is_build = launch.input.is_none();
        let mut finished = self.class.host.run(launch)?;
        if is_build {
            finished
                .errors
                .insert_str(0, &decode_text(&finished.output));
        }
        let sources = self.sources();
        let is_copy = self.files[0].starts_with(&sources);
        let folder = self.files[0]
            .parent()
            .filter(|_| !is_copy)
            .unwrap_or(&sources);
        // Go names a file from the folder that it runs in, which is beside this one.
        let beside = Path::new("..").join(self.folder.path().file_name().unwrap_or_default());
        for folder in [folder, &beside.join("source")] {
            let prefix = format!("{}{MAIN_SEPARATOR}", folder.display());
            finished.errors = finished.errors.replace(&prefix, "");
        }
        Ok(finished)
    }
}

fn limits_for(size: &Size, time: Duration) -> Limits {
    let moves = size.fewest_moves() as usize;
    let bytes = BASE_BYTES.saturating_add(moves.saturating_mul(BYTES_A_MOVE));
    Limits {
        time,
        processor: time.saturating_add(time / 2),
        output: bytes.min(MOST_BYTES),
        memory: 1 << 30,
        disk: 64 << 20,
        tasks: 256,
    }
}

/// A zip does not always keep the right to run a file, so that goes by how the file begins.
fn write_copy(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = fs::File::options();
    #[cfg(unix)]
    if EXECUTABLES.iter().any(|start| bytes.starts_with(start)) {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
    }
    let mut file = options.write(true).create(true).truncate(true).open(path)?;
    file.write_all(bytes)
}
