#include "model/attachment.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

static const char attachment_tag[] = "attachment";

static struct value make_attachment(const char *name, const char *extension, struct value content)
{
    struct value attachment = value_tagged(value_map(), attachment_tag);
    map_add(&attachment, "name", value_text(name));
    map_add(&attachment, "extension", value_text(extension));
    map_add(&attachment, "content", content);
    return attachment;
}

struct value attachment_new(const char *name, const char *extension, const void *bytes, size_t size)
{
    return make_attachment(name, extension, value_bytes(bytes, size));
}

struct value attachment_missing(const char *name, const char *extension, const char *path)
{
    return make_attachment(name, extension, value_path(path, NULL));
}

bool attachment_load(const char *folder, const char *spelling, struct value *out,
                     struct error *error)
{
    char *path = path_resolve(folder, spelling);
    struct buffer bytes = {0};
    const bool ok = file_read_regular(path, &bytes, error);
    if (ok) {
        char *extension = text_copy_lower(path_extension(path));
        *out = attachment_new(path_name(path), extension, bytes.bytes, bytes.size);
        free(extension);
    }
    buffer_clear(&bytes);
    free(path);
    return ok;
}

bool attachment_is(const struct value *value)
{
    const struct value *content = map_get(value, "content");
    return (value_is(content, VALUE_BYTES) || value_is(content, VALUE_PATH)) &&
           text_equal(value->tag, attachment_tag);
}

const char *attachment_name(const struct value *attachment)
{
    return value_as_text(map_get(attachment, "name"), "");
}

const char *attachment_extension(const struct value *attachment)
{
    return value_as_text(map_get(attachment, "extension"), "");
}

const struct value *attachment_bytes(const struct value *attachment)
{
    const struct value *content = map_get(attachment, "content");
    return value_is(content, VALUE_BYTES) ? content : NULL;
}

const char *attachment_missing_path(const struct value *attachment)
{
    return value_as_text(map_get(attachment, "content"), NULL);
}
