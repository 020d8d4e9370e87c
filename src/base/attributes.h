/* Hints that let compilers check more. They change no behaviour. */
#ifndef WOWED_BASE_ATTRIBUTES_H
#define WOWED_BASE_ATTRIBUTES_H

#ifdef __GNUC__
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define NEVER_NULL __attribute__((returns_nonnull))
#else
#define PRINTF_LIKE(format_at, first_at)
#define NEVER_NULL
#endif

#endif
