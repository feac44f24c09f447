/* Numbers to and from text, whatever the host's locale, and rounding. */
#ifndef GF_CORE_NUMBER_H
#define GF_CORE_NUMBER_H

#include <locale.h>
#include <stdarg.h>

#include "core/base.h"

/* A few words, returned by value so that callers need no buffer. */
typedef struct gf_words {
    char text[96];
} gf_words;

/* Between these two the thread is in the C locale, for a library that prints numbers itself. */
typedef struct gf_c_locale {
    locale_t ours, hosts;
} gf_c_locale;

gf_c_locale gf_enter_c_locale(void);
void gf_leave_c_locale(gf_c_locale locale);

/* snprintf in the C locale. Returns the length that the whole text needs. */
size_t gf_print(char *buffer, size_t size, const char *format, ...) GF_PRINTF(3, 4);
size_t gf_vprint(char *buffer, size_t size, const char *format, va_list args) GF_PRINTF(3, 0);
gf_words gf_words_of(const char *format, ...) GF_PRINTF(1, 2);

/* Up to `most` bytes of `text`, without the cost of a format. */
gf_words gf_words_copy(const char *text, size_t most);

/* Reads the whole token as a finite decimal number: no spaces, separators, NaN or hexadecimal. */
bool gf_number_read(const char *text, size_t length, double *value);

/* For machines: twelve significant digits, which hides the noise of binary arithmetic. */
enum {
    GF_MACHINE_DIGITS = 12
};
gf_words gf_number_text(double value);

/* To so many significant digits. The directed forms keep a remedy on its safe side. */
double gf_round(double value, int digits);
double gf_round_up(double value, int digits);
double gf_round_down(double value, int digits);

/* ceil, floor, > and != that forgive a rounding error, so that 0.3 / 0.1 racks are three. */
double gf_ceil(double value);
double gf_floor(double value);
bool gf_exceeds(double value, double limit);
bool gf_differs(double a, double b);

#endif
