/* The obstacles that show without dispatching the year, which is most of a plan's work. */
#ifndef GF_STUDY_FIT_SCREEN_H
#define GF_STUDY_FIT_SCREEN_H

#include "study/fit/counts.h"

/* Marks in `tried` those of the design that the trial is at. There may be more. */
gf_status gf_screen_count(gf_counts *counts, gf_tried *tried);

#endif
