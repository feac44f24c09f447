/* Currencies: their codes and signs. */
#ifndef GF_CORE_CURRENCY_H
#define GF_CORE_CURRENCY_H

#include "core/base.h"

/* An ISO 4217 code such as "EUR"; or a sign that several share, "$" or "¥"; or "" for none. */
typedef struct gf_currency {
    char code[4];
} gf_currency;

/* Reads a sign or code at the start of `text`. Returns its length in bytes, or 0. */
size_t gf_currency_read(const char *text, gf_currency *currency);

/* Whether money written in `written` is in the currency whose code is `code`. */
bool gf_currency_means(gf_currency written, const char *code);

/* What stands before an amount: "$", "€", or a code and a space. */
const char *gf_currency_sign(const char *code);

/* Roughly what a dollar buys, or 0 if that is not known. Never for converting money. */
double gf_usual_per_dollar(const char *code);

#endif
