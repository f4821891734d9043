package filelock

// setLock is F_OFD_SETLK in <sys/fcntl.h>, which package unix lacks for macOS.
const setLock = 90
