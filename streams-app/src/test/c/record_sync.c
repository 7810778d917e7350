/* Preloaded by PowerCut. Replaces each sync of a file by an extended attribute that holds the file's current size. */
#include <stdio.h>
#include <sys/stat.h>
#include <sys/xattr.h>

int fsync(int descriptor) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return -1;
    }
    if (!S_ISREG(status.st_mode)) {
        return 0;
    }
    char size[24];
    int length = snprintf(size, sizeof size, "%lld", (long long) status.st_size);
    return fsetxattr(descriptor, "user.synced", size, length, 0);
}

int fdatasync(int descriptor) {
    return fsync(descriptor);
}
