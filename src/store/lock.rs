//! One writer at a time in a folder, also on a shared file system.
//!
//! File locks cannot be relied on there: Lustre and NFS may refuse them, or keep them to one node.
//! So the lock is a subfolder that holds one file, the holder's token. It is taken by renaming a
//! prepared folder, which succeeds only while the name is free or the folder there is empty. It is
//! broken by removing a token by its own name, which can never remove a later holder's.
//!
//! No file is open in the folder while it is renamed, since Windows drives refuse that.
//!
//! A token of this machine is dead iff nobody has a file lock on it. Any other is dead once it has
//! stopped growing, which is judged by the waiter's clock alone.

use std::cell::RefCell;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::folder::{NewFolders, PARTIAL};
use crate::error::{Error, Result, fail};
use crate::stop::Stop;

pub(crate) const LOCK: &str = ".avoidsat-lock";
const HEARTBEAT: Duration = Duration::from_secs(2);
const SILENCE: Duration = Duration::from_secs(30);
/// Saving takes moments, so even work that has been stopped waits this long for its turn.
const LEAST_WAIT: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_millis(100);

/// Names the running kernel, whose file locks all processes on it see.
static MACHINE: LazyLock<Option<String>> = LazyLock::new(|| {
    fs::read_to_string("/proc/sys/kernel/random/boot_id").ok().map(|id| id.trim().into())
});

/// Held until it is dropped.
pub(crate) struct Lock {
    token: RefCell<PathBuf>,
    file: Option<File>,
    heart: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
    _made: NewFolders,
}

/// A holder's token, and since when it has had this length.
struct Sighting {
    token: PathBuf,
    length: u64,
    since: Instant,
}

impl Lock {
    /// Waits for the lock, or fails as `Stopped`. A folder that has to be made for it goes again
    /// unless something is put in it.
    pub fn take(folder: &Path, stop: &Stop) -> Result<Self> {
        let failed = |cause| Error::writing(folder, &cause);
        let (lock, began) = (folder.join(LOCK), Instant::now());
        let (mut pause, mut seen) = (Duration::from_millis(1), None);
        loop {
            if is_free(&lock, &mut seen).map_err(failed)?
                && let Some(lock) = Self::attempt(folder).map_err(failed)?
            {
                return Ok(lock);
            }
            if began.elapsed() > LEAST_WAIT {
                let place = format!("waiting for another writer in {}", folder.display());
                stop.poll().map_err(|stopped| stopped.within(place))?;
            }
            thread::sleep(pause);
            pause = LONGEST_PAUSE.min(2 * pause);
        }
    }

    fn attempt(folder: &Path) -> io::Result<Option<Self>> {
        let (made, prepared) = NewFolders::with_scratch(folder)?;
        // Whoever may write in the folder may break the lock.
        let _ = fs::set_permissions(&prepared, fs::metadata(folder)?.permissions());
        let unique = prepared.path().file_name().unwrap_or_default().to_string_lossy();
        let name = format!("{}-{}", std::process::id(), unique.trim_start_matches(PARTIAL));
        drop(File::create_new(prepared.path().join(&name))?);
        let lock = folder.join(LOCK);
        match fs::rename(&prepared, &lock) {
            Ok(()) => drop(prepared.keep()),
            Err(cause) if is_taken(&cause) => return Ok(None),
            Err(cause) => return Err(cause),
        }
        let token = RefCell::new(lock.join(&name));
        let mut held = Self { token, file: None, heart: None, _made: made };
        let file = held.file.insert(File::options().append(true).open(lock.join(&name))?);
        held.heart = beat(file).ok();
        // Where the token cannot be locked or renamed, its heartbeat alone shows that we live.
        if let Some(machine) = MACHINE.as_ref().filter(|_| file.try_lock().is_ok()) {
            let _ = held.rename_token(lock.join(format!("{machine}-{name}")));
        }
        Ok(Some(held))
    }

    fn rename_token(&self, new: PathBuf) -> io::Result<()> {
        let mut token = self.token.borrow_mut();
        fs::rename(&*token, &new).map(|()| *token = new)
    }

    /// Fails if this process was silent for so long that another machine has broken the lock.
    ///
    /// NFS may answer a mere look from its cache, but a rename goes to the server. It also makes
    /// every waiter start counting again.
    pub fn confirm(&self) -> Result<()> {
        let token = self.token.borrow().clone();
        let other = token.with_extension(if token.extension().is_some() { "" } else { "held" });
        if self.rename_token(other).is_err_and(|cause| is_gone(&cause)) {
            fail!(Io, "another writer has taken over {}", token.display());
        }
        Ok(())
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some((alive, heart)) = self.heart.take() {
            drop(alive);
            let _ = heart.join();
        }
        // Closed first, since NFS only renames a file that is removed while it is open.
        self.file = None;
        let token = self.token.get_mut();
        let _ = fs::remove_file(&token);
        let _ = token.parent().map(fs::remove_dir);
    }
}

fn is_taken(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::DirectoryNotEmpty | ErrorKind::AlreadyExists)
}

fn is_gone(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::StaleNetworkFileHandle)
}

/// Lengthens the token until the sender is dropped.
fn beat(token: &File) -> io::Result<(mpsc::Sender<()>, JoinHandle<()>)> {
    let (mut token, (alive, ended)) = (token.try_clone()?, mpsc::channel());
    let heart = thread::Builder::new().stack_size(1 << 17).spawn(move || {
        while ended.recv_timeout(HEARTBEAT) == Err(mpsc::RecvTimeoutError::Timeout) {
            let _ = token.write_all(b".").and_then(|()| token.sync_data());
        }
    })?;
    Ok((alive, heart))
}

/// Whether the lock is worth an attempt. Removes the token of a holder that has died.
fn is_free(lock: &Path, seen: &mut Option<Sighting>) -> io::Result<bool> {
    let mut look = || {
        let Some(entry) = fs::read_dir(lock)?.next() else { return Ok(true) };
        let token = entry?.path();
        Ok(is_dead(&token, seen)? && fs::remove_file(&token).map(|()| true)?)
    };
    // The holder may just have left.
    look().or_else(|cause: io::Error| if is_gone(&cause) { Ok(true) } else { Err(cause) })
}

fn is_dead(token: &Path, seen: &mut Option<Sighting>) -> io::Result<bool> {
    if !fs::symlink_metadata(token)?.is_file() {
        return Err(io::Error::other(format!("{} is in the way of the lock", token.display())));
    }
    // Opening it makes NFS fetch its length afresh.
    let file = File::open(token)?;
    let name = token.file_name().unwrap_or_default().to_string_lossy();
    if MACHINE.as_ref().is_some_and(|machine| name.starts_with(machine)) {
        match file.try_lock_shared() {
            Ok(()) => return Ok(true),
            Err(TryLockError::WouldBlock) => return Ok(false),
            Err(TryLockError::Error(_)) => {}
        }
    }
    let length = file.metadata()?.len();
    seen.take_if(|seen| seen.token != token || seen.length != length);
    let now = || Sighting { token: token.into(), length, since: Instant::now() };
    Ok(seen.get_or_insert_with(now).since.elapsed() > silence())
}

/// A file system that stalls for long needs more than the default.
fn silence() -> Duration {
    let seconds = std::env::var("AVOIDSAT_LOCK_SECONDS").ok().and_then(|text| text.parse().ok());
    seconds.map_or(SILENCE, Duration::from_secs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_holder_that_confirms_cannot_be_broken_by_its_old_name_and_sees_a_takeover() {
        let folder = tempfile::tempdir().unwrap();
        let lock = Lock::take(folder.path(), &Stop::default()).unwrap();
        for _ in 0..3 {
            let seen = lock.token.borrow().clone();
            lock.confirm().unwrap();
            assert!(fs::remove_file(seen).is_err());
        }
        fs::remove_file(&*lock.token.borrow()).unwrap();
        let _next = Lock::take(folder.path(), &Stop::default()).unwrap();
        assert!(lock.confirm().unwrap_err().to_string().contains("taken over"));
    }
}
