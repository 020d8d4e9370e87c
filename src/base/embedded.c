#include "base/embedded.h"

#include "base/text.h"

const struct embedded_file *embedded_find(const char *name)
{
    for (const struct embedded_file *file = embedded_files; file->name; file++) {
        if (text_equal(file->name, name)) {
            return file;
        }
    }
    return NULL;
}
