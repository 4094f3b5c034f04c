//! What a student handed in: a file, a notebook, a folder or a zip.
//!
//! An error from here is the student's own, and is the reason in their row, unless it comes from
//! writing to the scratch disk.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;
use zip::ZipArchive;

use super::tools::SourceLanguage;
use super::{names, notebook};
use crate::language::{pick, say};

const MOST_FILES: usize = 2000;
const MOST_BYTES: u64 = 64 << 20;
/// Folders that tools leave in a project. So are those whose names begin with a dot.
const CLUTTER: [&str; 6] = [
    "__MACOSX",
    "__pycache__",
    "CMakeFiles",
    "node_modules",
    "site-packages",
    "venv",
];
const NAMES_SHOWN: usize = 4;

pub struct Submission {
    path: PathBuf,
    entries: Vec<Member>,
    /// The names of the files that make up the program. There is at least one.
    pub program: Vec<PathBuf>,
    pub language: Option<SourceLanguage>,
}

struct Member {
    /// Its path inside the submission, which cannot lead out of it.
    name: PathBuf,
    origin: Origin,
    is_executable: bool,
}

enum Origin {
    File(PathBuf),
    /// Its index in the zip.
    Packed(usize),
}

/// A file of a submission, ready to be written.
pub struct Unpacked {
    pub name: PathBuf,
    pub bytes: Vec<u8>,
}

impl Submission {
    /// Finds the program. In a folder or a zip, that is `wanted` if it is given. With the user's
    /// own commands, a lone file may be in any language.
    pub fn open(path: &Path, wanted: Option<&Path>, can_run_any: bool) -> Result<Submission> {
        let is_single = !path.is_dir() && !has_ending(path, "zip");
        let entries = if is_single {
            let name = names::of(path.file_name().unwrap_or_default());
            vec![Member::of_file(path, names::fitted(&name).into())]
        } else if path.is_dir() {
            list_folder(path)?
        } else {
            list_zip(path).context(cannot_unzip())?
        };
        ensure!(
            entries.len() <= MOST_FILES,
            say!(
                "it has more than {MOST_FILES} files",
                "文件超过了 {MOST_FILES} 个"
            )
        );
        let program = match wanted {
            _ if is_single => vec![entries[0].name.clone()],
            Some(wanted) => vec![find(&entries, wanted)?],
            None => choose(&entries, can_run_any)?,
        };
        let languages = program.iter().filter_map(|name| SourceLanguage::of(name));
        Ok(Submission {
            path: path.to_owned(),
            // C++ comes after C, and its compiler takes both.
            language: languages.max(),
            program,
            entries,
        })
    }

    /// The file itself, if that is all there is and a tool can take it as it is.
    pub fn plain_file(&self) -> Option<&Path> {
        let is_plain = matches!(&self.entries[0].origin, Origin::File(file) if *file == self.path);
        (is_plain && !has_ending(&self.path, "ipynb")).then_some(&self.path)
    }

    /// Every file, with a notebook that is the program turned into its code.
    pub fn unpack(&self) -> Result<Vec<Unpacked>> {
        let mut archive = None;
        let mut room = MOST_BYTES;
        let mut files = Vec::new();
        for entry in &self.entries {
            let name = entry.name.clone();
            let mut bytes = match entry.origin {
                Origin::File(ref path) => read_within(File::open(path)?, &mut room)?,
                Origin::Packed(index) => {
                    let archive = match &mut archive {
                        Some(archive) => archive,
                        None => archive.insert(ZipArchive::new(File::open(&self.path)?)?),
                    };
                    read_within(archive.by_index(index).context(cannot_unzip())?, &mut room)?
                }
            };
            if self.program.contains(&name) && has_ending(&name, "ipynb") {
                let code = notebook::code(&hanoi_engine::decode_text(&bytes));
                bytes = code
                    .context(pick("the notebook is damaged", "笔记本文件已损坏"))?
                    .into();
            }
            files.push(Unpacked { name, bytes });
        }
        Ok(files)
    }
}

impl Member {
    fn of_file(path: &Path, name: PathBuf) -> Member {
        #[cfg(unix)]
        let mode = path
            .metadata()
            .map_or(0, |file| std::os::unix::fs::MetadataExt::mode(&file));
        #[cfg(not(unix))]
        let mode = 0;
        Member::new(name, Origin::File(path.to_owned()), mode)
    }

    fn new(name: PathBuf, origin: Origin, mode: u32) -> Member {
        Member {
            is_executable: mode & 0o100 != 0 || has_ending(&name, "exe"),
            name,
            origin,
        }
    }
}

/// Links are left out, since one could lead to a classmate's work.
fn list_folder(folder: &Path) -> Result<Vec<Member>> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    let mut entries = Vec::new();
    for found in walk
        .into_iter()
        .filter_entry(|it| !is_clutter(&names::of(it.file_name())))
    {
        let found = found?;
        if found.file_type().is_file() {
            let name = inner_path(&names::of(found.path().strip_prefix(folder)?))?;
            entries.push(Member::of_file(found.path(), name));
        }
        if entries.len() > MOST_FILES {
            break;
        }
    }
    Ok(entries)
}

fn list_zip(path: &Path) -> Result<Vec<Member>> {
    let mut archive = ZipArchive::new(File::open(path)?)?;
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index)?;
        let text = names::decoded(file.name_raw());
        let name = inner_path(&text)?;
        let is_file = !text.ends_with(['/', '\\']) && !file.is_symlink();
        if is_file && !name.iter().any(|part| is_clutter(&part.to_string_lossy())) {
            let mode = file.unix_mode().unwrap_or(0);
            entries.push(Member::new(name, Origin::Packed(index), mode));
        }
    }
    Ok(entries)
}

fn cannot_unzip() -> &'static str {
    pick("the zip cannot be unpacked", "压缩包无法解开")
}

/// A name from a folder or a zip, with either kind of slash, as a path that stays inside.
fn inner_path(name: &str) -> Result<PathBuf> {
    let slashed = name.replace('\\', "/");
    let mut path = PathBuf::new();
    for component in Path::new(&slashed).components() {
        match component {
            Component::Normal(part) => path.push(names::fitted(&part.to_string_lossy())),
            Component::CurDir => {}
            _ => bail!(say!("`{name}` points outside it", "`{name}` 指向了外部")),
        }
    }
    Ok(path)
}

fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER.contains(&name)
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(ending))
}

/// The file of that name, in any case, that is nearest to the top.
fn find(entries: &[Member], wanted: &Path) -> Result<PathBuf> {
    let lowercase = |path: &Path| PathBuf::from(names::of(path).to_lowercase());
    let ending = lowercase(wanted.strip_prefix(".").unwrap_or(wanted));
    let names = entries.iter().map(|entry| &entry.name);
    let matches = names.filter(|name| lowercase(name).ends_with(&ending));
    let nearest = matches.min_by_key(|name| (name.iter().count(), !name.ends_with(wanted)));
    let wanted = wanted.display();
    nearest
        .cloned()
        .with_context(|| say!("it has no {wanted}", "其中没有 {wanted}"))
}

/// The only file that can be run, or all those that are compiled together.
fn choose(entries: &[Member], can_run_any: bool) -> Result<Vec<PathBuf>> {
    let named = |test: &dyn Fn(&Member) -> bool| -> Vec<PathBuf> {
        let passing = entries.iter().filter(|entry| test(entry));
        passing.map(|entry| entry.name.clone()).collect()
    };
    let mut files = named(&|entry| SourceLanguage::of(&entry.name).is_some());
    if files.is_empty() {
        files = named(&|entry| entry.is_executable || can_run_any && entries.len() == 1);
    }
    let all_in = |languages: &[SourceLanguage]| {
        let is_in = |name| SourceLanguage::of(name).is_some_and(|it| languages.contains(&it));
        files.iter().map(PathBuf::as_path).all(is_in)
    };
    if files.is_empty() {
        let why = pick("it has no file that can be run", "其中没有可以运行的文件");
        bail!(Unchosen(why.to_owned()));
    }
    if files.len() == 1
        || all_in(&[SourceLanguage::C, SourceLanguage::Cpp])
        || all_in(&[SourceLanguage::Java])
    {
        return Ok(files);
    }
    let mut shown: Vec<String> = files.iter().take(NAMES_SHOWN).map(names::of).collect();
    shown.extend((files.len() > NAMES_SHOWN).then(|| "…".to_owned()));
    let names = shown.join(", ");
    bail!(Unchosen(say!(
        "several files could be the program: {names}",
        "有多个文件都可能是要运行的程序：{names}"
    )))
}

/// Why no program could be chosen among a student's files.
#[derive(Debug)]
pub struct Unchosen(String);

impl std::fmt::Display for Unchosen {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// Counts the bytes that come, since a zip may state any size.
fn read_within(file: impl Read, room: &mut u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(*room + 1).read_to_end(&mut bytes)?;
    let most = MOST_BYTES >> 20;
    *room = room.checked_sub(bytes.len() as u64).with_context(|| {
        say!(
            "its files come to more than {most} MiB",
            "文件总大小超过了 {most} MiB"
        )
    })?;
    Ok(bytes)
}
