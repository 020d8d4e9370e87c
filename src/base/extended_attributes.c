#include "base/extended_attributes.h"

#include "config.h"

#ifdef HAVE_LINUX_XATTR

#include <string.h>
#include <sys/xattr.h>

#include "base/memory.h"
#include "base/text.h"

#define ACL_ATTRIBUTE "system.posix_acl_access"

/* Linux's limit, both for one value and for the list of names. */
enum { MOST_BYTES = 64 * 1024 };

static bool copy_attribute(const char *path, const char *name, int descriptor)
{
    char *value = memory_new(MOST_BYTES, 1);
    const ssize_t size = getxattr(path, name, value, MOST_BYTES);
    const bool ok = size >= 0 && fsetxattr(descriptor, name, value, (size_t)size, 0) == 0;
    free(value);
    return ok;
}

bool extended_attributes_copy(const char *path, int descriptor)
{
    /* A new file inherits its folder's default ACL, which the old file may not have had. */
    fremovexattr(descriptor, ACL_ATTRIBUTE);

    char *names = memory_resize(NULL, MOST_BYTES, 1);
    const ssize_t size = listxattr(path, names, MOST_BYTES);
    bool ok = true;
    for (const char *name = names; ok && name - names < size; name += strlen(name) + 1) {
        ok = copy_attribute(path, name, descriptor) || !text_equal(name, ACL_ATTRIBUTE);
    }
    free(names);
    return ok;
}

#else

bool extended_attributes_copy(const char *path, int descriptor)
{
    (void)path;
    (void)descriptor;
    return true;
}

#endif
