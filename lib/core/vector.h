/* For hourly loops that the compiler takes several values at a time. */
#ifndef GF_CORE_VECTOR_H
#define GF_CORE_VECTOR_H

#include <stdlib.h> /* for __GLIBC__ */

/* Builds a function twice, and the loader picks the one with AVX2 where the processor has it. Both
 * do the same arithmetic in the same order, so they give the same digits. The function must be
 * static, or GCC exports it from the library. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define GF_VECTORISED __attribute__((target_clones("avx2", "default"), flatten))
#else
#define GF_VECTORISED
#endif

/* Before a loop in which no turn reads what another writes. GCC would otherwise test for that each
 * time, or unroll a short loop before it has seen that one instruction can do it. */
#if defined(__GNUC__) && !defined(__clang__)
#define GF_INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#else
#define GF_INDEPENDENT
#endif

#endif
