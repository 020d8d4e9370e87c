/* Storing the recent levels in any config.ini changes no other setting, and they read back. */
#include <stdlib.h>

#include "fuzz/fuzz.h"
#include "runner/command.h"
#include "syntax/ini/ini.h"

struct config {
    struct buffer others;
    struct buffer recent;
};

static bool read_pair(void *context, const struct ini_pair *pair, struct error *error)
{
    struct config *config = context;
    const bool is_recent =
        text_equal_nocase(pair->section, "recent") && text_equal_nocase(pair->key, "level");
    char *plain = ini_unquote(pair->value, error);
    press key;
    if (is_recent) {
        buffer_printf(&config->recent, "<%s>", plain ? plain : "");
    } else {
        buffer_printf(&config->others, "[%s]%s=%s\n", pair->section, pair->key, pair->value);
    }
    free(plain);
    return press_parse(pair->key, &key, error) && command_check(pair->value, error);
}

static struct config read_config(const char *bytes, size_t size)
{
    struct config config = {0};
    struct report report = {0};
    ini_read("config.ini", bytes, size, read_pair, &config, &report);
    report_clear(&report);
    return config;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct config before = read_config((const char *)data, size);
    struct config after = {0};
    struct texts paths = {0};
    struct buffer stored = {0};
    struct error error;
    texts_add(&paths, "/a.level");
    texts_add(&paths, "/é \"b\"\n.level");
    if (ini_replace_values((const char *)data, size, "recent", "level", &paths, &stored, &error)) {
        after = read_config(stored.bytes, stored.size);
        if (!text_equal(buffer_text(&before.others), buffer_text(&after.others)) ||
            !text_equal(buffer_text(&after.recent), "</a.level></é \"b\"\n.level>")) {
            abort();
        }
    }
    texts_clear(&paths);
    buffer_clear(&stored);
    buffer_clear(&before.others);
    buffer_clear(&before.recent);
    buffer_clear(&after.others);
    buffer_clear(&after.recent);
    return 0;
}
