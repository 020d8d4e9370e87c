#include "cli/subcommand.h"

#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"

static const struct flag help_flag = {"--help", NULL, "show this help"};

static const struct flag *find_flag(const struct subcommand *subcommand, const char *name,
                                    struct error *error)
{
    if (text_equal(name, help_flag.name) || text_equal(name, "-h")) {
        return &help_flag;
    }
    struct suggestion nearest = suggestion_for(name);
    for (const struct flag *flag = subcommand->flags; flag->name; flag++) {
        if (text_equal(flag->name, name)) {
            return flag;
        }
        suggestion_offer(&nearest, flag->name);
    }
    error_set(error, "unknown option '%s'%s", name, strlen(name) > 2 ? nearest.hint : "");
    return NULL;
}

/* Reads the flag at `*at`, and steps onto its value if that is the next word. */
static bool read_flag(const struct subcommand *subcommand, int count, char *const *words, int *at,
                      struct arguments *out, struct error *error)
{
    const char *equals = strchr(words[*at], '=');
    char *name = memory_copy(words[*at], strcspn(words[*at], "="));
    const struct flag *flag = find_flag(subcommand, name, error);
    free(name);
    if (!flag) {
        return false;
    }
    const char *value = equals ? equals + 1 : "";
    if (equals && !flag->value) {
        return error_set(error, "%s takes no value", flag->name);
    }
    if (!equals && flag->value) {
        if (++*at == count) {
            return error_set(error, "%s needs %s", flag->name, flag->value);
        }
        value = words[*at];
    }
    map_add(&out->flags, flag->name, value_text(value));
    return true;
}

bool arguments_parse(const struct subcommand *subcommand, int count, char *const *words,
                     struct arguments *out, struct error *error)
{
    *out = (struct arguments){0};
    bool flags_ended = false;
    for (int at = 0; at < count; at++) {
        if (flags_ended || words[at][0] != '-' || words[at][1] == '\0') {
            texts_add(&out->operands, words[at]);
        } else if (text_equal(words[at], "--")) {
            flags_ended = true;
        } else if (!read_flag(subcommand, count, words, &at, out, error)) {
            return false;
        }
    }
    const size_t given = out->operands.count;
    return arguments_get(out, help_flag.name) ||
           (given >= subcommand->fewest && given <= subcommand->most) ||
           error_set(error, "expected %s",
                     *subcommand->operands ? subcommand->operands : "no file");
}

void arguments_clear(struct arguments *arguments)
{
    texts_clear(&arguments->operands);
    value_clear(&arguments->flags);
}

const char *arguments_get(const struct arguments *arguments, const char *flag)
{
    for (size_t i = arguments->flags.count; i > 0; i--) {
        if (text_equal(arguments->flags.members[i - 1].key, flag)) {
            return arguments->flags.members[i - 1].value.bytes;
        }
    }
    return NULL;
}

void arguments_get_all(const struct arguments *arguments, const char *flag, struct texts *out)
{
    for (size_t i = 0; i < arguments->flags.count; i++) {
        if (text_equal(arguments->flags.members[i].key, flag)) {
            texts_add(out, arguments->flags.members[i].value.bytes);
        }
    }
}

void subcommand_write_usage(const struct subcommand *subcommand, struct buffer *out)
{
    buffer_add_text(out, "wowed");
    if (subcommand->name) {
        buffer_printf(out, " %s", subcommand->name);
    }
    if (*subcommand->operands) {
        buffer_printf(out, " %s", subcommand->operands);
    }
}

void subcommand_write_flags(const struct subcommand *subcommand, struct buffer *out)
{
    for (const struct flag *flag = subcommand->flags; flag->name; flag++) {
        char *usage = text_format("%s %s", flag->name, flag->value ? flag->value : "");
        buffer_printf(out, "  %-22s %s", usage, flag->help);
        if (flag->write_choices) {
            flag->write_choices(out);
        }
        buffer_add_char(out, '\n');
        free(usage);
    }
}
