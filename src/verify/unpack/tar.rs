//! Reads a tar file. It has no directory, so each entry is judged before its contents are unpacked.

use std::io::Read;

use anyhow::Context;
use flate2::read::MultiGzDecoder;
use tar::{Archive, EntryType};

use super::Names;
use crate::base::{Result, bail, ensure};
use crate::format::{self, Files};
use crate::lean::{Budget, Limited};

const DAMAGED: &str = "the tar file is cut off or damaged; download it again";
/// Linux opens no longer path.
const MAX_NAME_BYTES: usize = 4096;
const PREFIX_AT: usize = 345;
/// Of the zeros that fill up the last record.
const MAX_PADDING_BYTES: u64 = 16 << 20;

/// What the entries before a file say about it.
#[derive(Default)]
struct Preface {
    name: Option<Vec<u8>>,
    size: Option<Vec<u8>>,
}

pub fn read_gzipped(bytes: &[u8], budget: &Budget) -> Result<Files> {
    let (mut stream, mut first) = (MultiGzDecoder::new(Limited::new(bytes, budget)), Vec::new());
    (&mut stream).take(512).read_to_end(&mut first).context(DAMAGED)?;
    ensure!(has_mark(&first), "this is gzipped, but is no tar file");
    read(first.chain(stream), budget)
}

pub fn has_mark(bytes: &[u8]) -> bool {
    bytes.get(257..262) == Some(b"ustar")
}

pub fn read(stream: impl Read, budget: &Budget) -> Result<Files> {
    let mut tar = Archive::new(stream);
    let (mut files, mut names, mut preface) = (Files::new(), Names::default(), None);
    let (mut count, mut total) = (0, 0_u64);
    // Raw, since the crate would read a long name or a pax header of any size.
    for entry in tar.entries()?.raw(true) {
        let mut entry = entry.context(DAMAGED)?;
        let (kind, size) = (entry.header().entry_type(), entry.size());
        let is_preface = matches!(kind, EntryType::XHeader | EntryType::GNULongName);
        count += usize::from(!is_preface);
        total = total.saturating_add(size);
        format::check_size(count, total)?;
        budget.afford(size)?;
        let mut content = vec![0; usize::try_from(size)?];
        entry.read_exact(&mut content).context(DAMAGED)?;

        if is_preface || kind == EntryType::XGlobalHeader {
            ensure!(preface.is_none(), "an entry has two headers; unpack it, and verify that");
            let said = Preface::read(kind, content, budget)?;
            let is_silent = said.name.is_none() && said.size.is_none();
            ensure!(is_preface || is_silent, "a global header sets the name or size of every file");
            preface = is_preface.then_some(said);
            continue;
        }
        let said: Preface = preface.take().unwrap_or_default();
        let name = said.name.unwrap_or_else(|| entry.header().path_bytes().into());
        ensure!(name.len() <= MAX_NAME_BYTES, "a name has more than {MAX_NAME_BYTES} bytes");
        let name = String::from_utf8_lossy(&name);
        ensure!(kind.is_file() || kind.is_dir(), "{name:?} is a link or a special file");
        // Some tools put these bytes before the name in any header, and the crate only in ustar's.
        let has_prefix = entry.header().as_bytes()[PREFIX_AT] != 0;
        let has_one_name = !has_prefix || entry.header().as_ustar().is_some();
        ensure!(has_one_name, "{name:?} has two names; unpack it, and verify that");
        // Tools differ on where such an entry ends, and so on which files follow it.
        let is_folder = kind.is_dir() || name.ends_with('/');
        let has_one_size = said.size.is_none_or(|said| said == size.to_string().as_bytes());
        ensure!(has_one_size && !(is_folder && size > 0), "{name:?} has two sizes");
        ensure!(!name.contains('\\'), "{name:?} has a backslash, which only some systems split at");
        let written = if is_folder { name + "/" } else { name };
        files.extend(names.admit(&written)?.map(|name| (name, content)));
    }
    require_end(tar.into_inner())?;
    Ok(files)
}

/// Reads to the end, where gzip has its checksum. Some tools would unpack entries that lie there.
fn require_end(rest: impl Read) -> Result<()> {
    let mut padding = Vec::new();
    rest.take(MAX_PADDING_BYTES).read_to_end(&mut padding).context(DAMAGED)?;
    ensure!(!padding.is_empty(), "{DAMAGED}");
    let is_padding = padding.iter().all(|&byte| byte == 0);
    ensure!(is_padding && (padding.len() as u64) < MAX_PADDING_BYTES, "data follows the last file");
    Ok(())
}

impl Preface {
    fn read(kind: EntryType, mut content: Vec<u8>, budget: &Budget) -> Result<Self> {
        if kind == EntryType::GNULongName {
            content.pop_if(|last| *last == 0);
            return Ok(Self { name: Some(content), size: None });
        }
        let (mut said, mut rest) = (Self::default(), &content[..]);
        while !rest.is_empty() {
            budget.afford(0)?;
            let (key, value) = pax_record(&mut rest).context(DAMAGED)?;
            let field = match key {
                b"path" => &mut said.name,
                b"size" => &mut said.size,
                _ if key.starts_with(b"GNU.sparse.") => bail!("an entry is a sparse file"),
                _ => continue,
            };
            budget.afford(value.len() as u64)?;
            ensure!(field.replace(value.into()).is_none(), "an entry has two names or sizes");
        }
        Ok(said)
    }
}

/// Takes `LENGTH key=value\n`. The crate splits at line feeds, which macOS's attributes can hold.
fn pax_record<'a>(rest: &mut &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let space = memchr::memchr(b' ', rest)?;
    let length: usize = str::from_utf8(&rest[..space]).ok()?.parse().ok()?;
    let pair = rest.split_off(..length)?.get(space + 1..)?.strip_suffix(b"\n")?;
    let equals = memchr::memchr(b'=', pair)?;
    Some((&pair[..equals], &pair[equals + 1..]))
}
