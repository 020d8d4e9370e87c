#include "editor/settings.h"

#include <string.h>

#include "base/embedded.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/suggest.h"
#include "format/address.h"
#include "syntax/data/lines.h"
#include "syntax/data/words.h"
#include "syntax/ini/ini.h"

static const char file_name[] = "config.ini";

struct loading {
    struct settings *settings;
    const char *folder;
    bool is_built_in;
    bool with_bindings;
    binding_checker *checker;
};

char *settings_expand_path(const char *typed, const char *folder)
{
    char *expanded = path_expand_home(typed);
    char *path = path_resolve(folder, expanded);
    free(expanded);
    return path;
}

bool display_override_colours(struct display_overrides *overrides, const char *text,
                              struct error *error)
{
    static const char *const names[] = {
        [DEPTH_NONE] = "none", [DEPTH_8] = "8", [DEPTH_256] = "256", [DEPTH_DIRECT] = "direct"};
    for (size_t depth = 0; depth < COUNT_OF(names); depth++) {
        if (text_equal_nocase(text, names[depth])) {
            overrides->has_depth = true;
            overrides->display.depth = (enum colour_depth)depth;
            return true;
        }
    }
    if (!text_equal_nocase(text, "auto")) {
        return error_set(error, "expected auto, direct, 256, 8 or none, not '%s'", text);
    }
    overrides->has_depth = false;
    return true;
}

bool display_override_glyphs(struct display_overrides *overrides, const char *text,
                             struct error *error)
{
    if (!text_lists("auto utf-8 utf8 ascii", text)) {
        return error_set(error, "expected auto, utf-8 or ascii, not '%s'", text);
    }
    overrides->has_unicode = !text_equal_nocase(text, "auto");
    overrides->display.unicode = !text_equal_nocase(text, "ascii");
    return true;
}

static bool set_folder(const struct loading *loading, const char *text, char **folder,
                       struct error *error)
{
    char *plain = ini_unquote(text, error);
    if (plain && *plain) {
        free(*folder);
        *folder = settings_expand_path(plain, loading->folder);
    }
    const bool ok = plain != NULL;
    free(plain);
    return ok;
}

static bool set_switch(const char *text, bool *setting, struct error *error)
{
    bool value;
    if (!text_to_bool(text, &value)) {
        return error_set(error, "expected yes or no, not '%s'", text);
    }
    *setting = value;
    return true;
}

static bool set_play(const char *text, struct settings *settings, struct error *error)
{
    struct words words = {0};
    const bool ok = words_split(&words, text, error);
    if (ok) {
        text_replace(&settings->play, words.count > 0 ? text : NULL);
    }
    words_clear(&words);
    return ok;
}

static bool read_word_setting(struct settings *settings, const char *key, const char *text,
                              struct error *error)
{
    static const char *const keys[] = {"tileset", "projects", "play",   "mouse",     "panel",
                                       "minimap", "colours",  "glyphs", "background"};
    if (text_equal_nocase(key, "mouse")) {
        return set_switch(text, &settings->mouse, error);
    }
    if (text_lists("panel minimap", key)) {
        const bool panel = text_equal_nocase(key, "panel");
        return set_switch(text, panel ? &settings->panel : &settings->minimap, error);
    }
    if (text_equal_nocase(key, "background")) {
        settings->keeps_background = text_equal_nocase(text, "terminal");
        return text_lists("own terminal", text) ||
               error_set(error, "expected own or terminal, not '%s'", text);
    }
    if (text_lists("colours colors", key)) {
        return display_override_colours(&settings->overrides, text, error);
    }
    if (text_equal_nocase(key, "glyphs")) {
        return display_override_glyphs(&settings->overrides, text, error);
    }
    struct suggestion nearest = suggestion_for(key);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        suggestion_offer(&nearest, keys[i]);
    }
    return error_set(error, "no setting is named '%s'%s", key, nearest.hint);
}

static bool read_setting(const struct loading *loading, const char *key, const char *text,
                         struct error *error)
{
    struct settings *settings = loading->settings;
    if (text_lists("tileset projects", key)) {
        const bool art = text_equal_nocase(key, "tileset");
        return set_folder(loading, text, art ? &settings->tileset : &settings->projects, error);
    }
    if (text_equal_nocase(key, "play")) {
        return set_play(text, settings, error);
    }

    /* Unlike a path or a command, a word cannot hold the marks that start a comment. */
    char *bare = memory_copy(text, blanks_trim(text, strcspn(text, "#;")));
    char *word = ini_unquote(bare, error);
    const bool ok = word && read_word_setting(settings, key, word, error);
    free(word);
    free(bare);
    return ok;
}

static bool read_binding(const struct loading *loading, struct keymap *keymap, const char *name,
                         const char *command, struct error *error)
{
    press key;
    if (!loading->with_bindings) {
        return true;
    }
    if (!press_parse(name, &key, error) ||
        (*command && loading->checker && !loading->checker(command, error))) {
        return false;
    }
    keymap_bind(keymap, key, command);
    return true;
}

static bool read_recent(struct texts *recent, const char *key, const char *text,
                        struct error *error)
{
    if (!text_equal_nocase(key, "level")) {
        return error_set(error, "expected 'level = PATH'");
    }
    char *path = ini_unquote(text, error);
    const bool ok = path != NULL;
    if (ok && *path && recent->count < MOST_RECENT_LEVELS && !texts_contain(recent, path)) {
        texts_add(recent, path);
    }
    free(path);
    return ok;
}

struct keymap *settings_keymap(const struct settings *settings, const char *section)
{
    for (size_t i = 0; i < settings->mode_keymap_count; i++) {
        if (text_equal_nocase(settings->mode_keymaps[i].section, section)) {
            return &settings->mode_keymaps[i].keymap;
        }
    }
    return NULL;
}

static bool refuse_section(const struct settings *settings, const char *section,
                           struct error *error)
{
    struct buffer others = {0};
    for (size_t i = 0; i < settings->mode_keymap_count; i++) {
        buffer_printf(&others, ", [%s]", settings->mode_keymaps[i].section);
    }
    error_set(error, "[%s] is not one of [settings], [keys]%s and [recent]", section,
              buffer_text(&others));
    buffer_clear(&others);
    return false;
}

static bool read_pair(void *context, const struct ini_pair *pair, struct error *error)
{
    const struct loading *loading = context;
    struct settings *settings = loading->settings;
    if (*pair->section == '\0' || text_equal_nocase(pair->section, "settings")) {
        return read_setting(loading, pair->key, pair->value, error);
    }
    if (text_equal_nocase(pair->section, "keys")) {
        return read_binding(loading, &settings->keys, pair->key, pair->value, error);
    }
    if (text_equal_nocase(pair->section, "recent")) {
        return read_recent(&settings->recent, pair->key, pair->value, error);
    }
    if (loading->is_built_in && !settings_keymap(settings, pair->section)) {
        *ARRAY_PUSH(settings->mode_keymaps, settings->mode_keymap_count) =
            (struct mode_keymap){.section = text_copy(pair->section)};
    }
    struct keymap *keymap = settings_keymap(settings, pair->section);
    if (!keymap) {
        return refuse_section(settings, pair->section, error);
    }
    return read_binding(loading, keymap, pair->key, pair->value, error);
}

/* Leaves the file's bytes in `bytes`. A missing file is an empty one. */
static bool read_users_file(struct loading loading, struct buffer *bytes, struct report *report,
                            struct error *error)
{
    char *path = path_of_user(USER_CONFIG, file_name);
    const bool exists = path && file_exists(path);
    const bool ok = !exists || file_read_regular(path, bytes, error);
    if (exists && ok) {
        char *folder = path_folder(path);
        loading.folder = folder;
        ini_read(path, bytes->bytes, bytes->size, read_pair, &loading, report);
        free(folder);
    }
    free(path);
    return ok;
}

void settings_load(struct settings *settings, binding_checker *checker, struct report *report)
{
    *settings = (struct settings){.projects = path_of_user(USER_DATA, "projects")};
    const struct embedded_file *defaults = embedded_find(file_name);
    struct loading loading = {.settings = settings, .is_built_in = true, .with_bindings = true};
    ini_read(defaults->name, defaults->bytes, defaults->size, read_pair, &loading, report);

    struct buffer bytes = {0};
    struct error error;
    loading.is_built_in = false;
    loading.with_bindings = checker != NULL;
    loading.checker = checker;
    if (!read_users_file(loading, &bytes, report, &error)) {
        report_add(report, NOTE_WARNING, "%s: %s", error.file, error.message);
    }
    buffer_clear(&bytes);
}

void settings_clear(struct settings *settings)
{
    free(settings->tileset);
    free(settings->projects);
    free(settings->play);
    keymap_clear(&settings->keys);
    for (size_t i = 0; i < settings->mode_keymap_count; i++) {
        free(settings->mode_keymaps[i].section);
        keymap_clear(&settings->mode_keymaps[i].keymap);
    }
    free(settings->mode_keymaps);
    texts_clear(&settings->recent);
}

static bool write_recent(const struct buffer *old, const struct texts *recent, struct error *error)
{
    char *path = path_of_user(USER_CONFIG, file_name);
    if (!path) {
        return true;
    }
    char *folder = path_folder(path);
    struct buffer bytes = {0};
    const bool ok =
        (ini_replace_values(old->bytes, old->size, "recent", "level", recent, &bytes, error) ||
         error_in_file(error, path)) &&
        file_make_folders(folder, 0700, error) &&
        file_replace(path, bytes.bytes, bytes.size, error);
    buffer_clear(&bytes);
    free(folder);
    free(path);
    return ok;
}

bool settings_note_recent(struct settings *settings, const char *path, bool exists,
                          struct error *error)
{
    /* From the file as it is now, since the user or another editor may have changed it. */
    struct settings stored = {0};
    struct buffer old = {0};
    bool ok = read_users_file((struct loading){.settings = &stored}, &old, NULL, error);
    char *absolute = path_absolute(path);
    texts_clear(&settings->recent);
    if (exists) {
        texts_add(&settings->recent, absolute);
    }
    for (size_t i = 0; i < stored.recent.count && settings->recent.count < MOST_RECENT_LEVELS;
         i++) {
        if (!address_same(stored.recent.items[i], absolute)) {
            texts_add(&settings->recent, stored.recent.items[i]);
        }
    }
    const bool unchanged =
        exists && stored.recent.count > 0 && text_equal(stored.recent.items[0], absolute);
    ok = ok && (unchanged || write_recent(&old, &settings->recent, error));
    free(absolute);
    buffer_clear(&old);
    settings_clear(&stored);
    return ok;
}

char *settings_tileset_folder(void)
{
    struct settings settings;
    settings_load(&settings, NULL, NULL);
    char *folder = text_copy(settings.tileset);
    settings_clear(&settings);
    return folder;
}
