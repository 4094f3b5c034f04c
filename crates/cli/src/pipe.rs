//! Linux lets a pipe borrow a process's pages, which saves copying them.
//! docs/performance.md has the gain.
//!
//! A reader that splices onward can hold those pages for any length of time, even after this
//! process ends. So bytes that were lent are never changed, and their memory is never used again.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use hanoi_engine::notation::Sink;
use memmap2::{Advice, MmapMut};
use rustix::event::PollFlags;
use rustix::fs::OFlags;
use rustix::pipe::{IoSliceRaw, SpliceFlags, fcntl_getpipe_size, fcntl_setpipe_size, vmsplice};

use crate::output::{self, Stdout};

/// The most that an ordinary user may ask for, by default.
const PIPE_BYTES: usize = 1 << 20;
const HUGE_PAGE: usize = 2 << 20;
/// Each call may wake the reader, so text is gathered until there is this much.
const GATHERED_BYTES: usize = 256 << 10;
/// Whether the system gives a huge page to those who ask. The setting in force is in brackets.
const HUGE_PAGE_SETTING: &str = "/sys/kernel/mm/transparent_hugepage/enabled";

/// Standard output, known to be a pipe.
pub struct Pipe {
    out: Stdout,
    /// Memory for text that will not come again. Without any, such text gets ordinary writes.
    page: Option<FreshPage>,
    /// The page before that. By the time it is unmapped the pipe has let go of it, so this processor
    /// frees it, and gets the same memory back while that is still in its cache.
    full_page: Option<FreshPage>,
    /// The addresses of the blocks that have been lent.
    leaked: HashSet<usize>,
}

/// A huge page, which costs less than an ordinary write. Small pages cost more.
struct FreshPage {
    memory: MmapMut,
    /// The text that has not been lent yet. The room after it reaches to `end`.
    gathered: Range<usize>,
    end: usize,
}

impl Pipe {
    pub fn stdout() -> Option<Pipe> {
        let out = io::stdout();
        rustix::fs::fcntl_getfl(&out)
            .ok()
            .filter(|flags| flags.intersects(OFlags::WRONLY | OFlags::RDWR))?;
        if fcntl_getpipe_size(&out).ok()? < PIPE_BYTES {
            // A small pipe is only slower.
            let _ = fcntl_setpipe_size(&out, PIPE_BYTES);
        }
        let setting = fs::read_to_string(HUGE_PAGE_SETTING);
        let has_huge_pages = setting.is_ok_and(|setting| !setting.contains("[never]"));
        Some(Pipe {
            out: output::stdout(),
            page: has_huge_pages.then(FreshPage::new).and_then(Result::ok),
            full_page: None,
            leaked: HashSet::new(),
        })
    }
}

impl FreshPage {
    fn new() -> io::Result<FreshPage> {
        let memory = MmapMut::map_anon(2 * HUGE_PAGE)?;
        memory.advise(Advice::HugePage)?;
        let start = memory.as_ptr().align_offset(HUGE_PAGE);
        Ok(FreshPage {
            memory,
            gathered: start..start,
            end: start + HUGE_PAGE,
        })
    }
}

/// Sends bytes that will never change.
fn lend(out: &mut Stdout, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        let pages = [IoSliceRaw::from_slice(bytes)];
        // SAFETY: vmsplice writes to the memory only if the descriptor is not open for writing,
        // which `Pipe::stdout` has ruled out. The pipe keeps the pages alive until they are read.
        #[allow(unsafe_code)]
        let sent = out.retry(PollFlags::OUT, |pipe| unsafe {
            vmsplice(pipe, &pages, SpliceFlags::empty())
        });
        match sent {
            Ok(sent) => bytes = &bytes[sent..],
            // A sandbox may forbid the call. Any real trouble comes up again in a plain write.
            Err(_) => return out.write_all(bytes),
        }
    }
    Ok(())
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(page) = &mut self.page else {
            return self.out.write(bytes);
        };
        let room = &mut page.memory[page.gathered.end..page.end];
        let length = bytes.len().min(room.len());
        room[..length].copy_from_slice(&bytes[..length]);
        page.gathered.end += length;
        if page.gathered.end == page.end {
            self.flush()?;
            self.full_page = self.page.take();
            self.page = FreshPage::new().ok();
        } else if page.gathered.len() >= GATHERED_BYTES {
            self.flush()?;
        }
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        let Some(page) = &mut self.page else {
            return Ok(());
        };
        let gathered = page.gathered.clone();
        page.gathered.start = gathered.end;
        lend(&mut self.out, &page.memory[gathered])
    }
}

impl Sink for Pipe {
    fn write_block(&mut self, block: &Arc<[u8]>) -> io::Result<()> {
        // The block is leaked: it is never freed, and being shared it never changes.
        if self.leaked.insert(block.as_ptr().addr()) {
            std::mem::forget(Arc::clone(block));
        }
        self.flush()?;
        lend(&mut self.out, block)
    }
}
