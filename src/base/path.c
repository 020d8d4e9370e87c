#include "base/path.h"

#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot + 1 : name + strlen(name);
}

char *path_stem(const char *path)
{
    const char *name = path_name(path);
    const char *extension = path_extension(path);
    return memory_copy(name, (size_t)(extension - name) - (*extension != '\0'));
}

char *path_join(const char *folder, const char *name)
{
    const bool separated = *folder == '\0' || text_ends_with_nocase(folder, "/");
    return text_format("%s%s%s", folder, separated ? "" : "/", name);
}

char *path_sibling(const char *path, const char *name)
{
    return text_format("%.*s%s", (int)(path_name(path) - path), path, name);
}

/* Walks `path` from the absolute folder in `out`, where the root is the empty string. */
static void add_components(struct buffer *out, const char *path)
{
    while (*path) {
        const size_t length = strcspn(path, "/");
        if (length == 2 && text_starts_with(path, "..")) {
            const char *slash = strrchr(buffer_text(out), '/');
            buffer_truncate(out, slash ? (size_t)(slash - out->bytes) : 0);
        } else if (length > 1 || (length == 1 && *path != '.')) {
            buffer_add_char(out, '/');
            buffer_add(out, path, length);
        }
        path += length + (path[length] == '/');
    }
}

static char *absolute_from(const char *folder, const char *path)
{
    struct buffer out = {0};
    char current[4096];
    if (*path != '/') {
        if (!folder) {
            folder = getcwd(current, sizeof current) ? current : "/";
        }
        add_components(&out, folder);
    }
    add_components(&out, path);
    if (out.size == 0) {
        buffer_add_char(&out, '/');
    }
    return buffer_take(&out);
}

char *path_absolute(const char *path)
{
    return absolute_from(NULL, path);
}

char *path_folder(const char *path)
{
    char *absolute = path_absolute(path);
    char *folder = absolute_from(absolute, "..");
    free(absolute);
    return folder;
}

char *path_resolve(const char *folder, const char *spelling)
{
    char *slashed = memory_copy(spelling, strlen(spelling));
    for (char *at = strchr(slashed, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
    char *absolute = absolute_from(folder, slashed);
    free(slashed);
    return absolute;
}

char *path_relative(const char *path, const char *folder)
{
    for (;;) {
        path += *path == '/';
        folder += *folder == '/';
        const size_t length = strcspn(folder, "/");
        if (length == 0 || strcspn(path, "/") != length || memcmp(path, folder, length) != 0) {
            break;
        }
        path += length;
        folder += length;
    }
    struct buffer out = {0};
    while (*folder) {
        buffer_add_text(&out, "../");
        folder += strcspn(folder, "/");
        folder += *folder == '/';
    }
    buffer_add_text(&out, out.size == 0 && *path == '\0' ? "." : path);
    return buffer_take(&out);
}

char *path_spell(const char *path, const char *spelling, const char *folder)
{
    char *reached = spelling ? path_resolve(folder, spelling) : NULL;
    const bool still_true = reached && text_equal(reached, path);
    free(reached);
    return still_true ? memory_copy(spelling, strlen(spelling)) : path_relative(path, folder);
}

char *path_expand_home(const char *typed)
{
    const char *home = getenv("HOME");
    const bool from_home = home && (text_equal(typed, "~") || text_starts_with(typed, "~/"));
    return text_format("%s%s", from_home ? home : "", typed + from_home);
}

char *path_of_user(enum user_folder folder, const char *name)
{
    static const struct {
        const char *variable;
        const char *below_home;
    } folders[] = {
        [USER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [USER_DATA] = {"XDG_DATA_HOME", ".local/share"},
        [USER_STATE] = {"XDG_STATE_HOME", ".local/state"},
    };
    /* The XDG specification says to ignore a relative path. */
    const char *base = getenv(folders[folder].variable);
    if (base && *base == '/') {
        return text_format("%s/wowed/%s", base, name);
    }
    const char *home = getenv("HOME");
    if (home && *home == '/') {
        return text_format("%s/%s/wowed/%s", home, folders[folder].below_home, name);
    }
    return NULL;
}
