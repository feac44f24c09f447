/* Laying out a result for people. Each function but the first adds to the last section. */
#ifndef GF_CORE_SECTION_H
#define GF_CORE_SECTION_H

#include "core/result.h"

/* The first section is the summary. Returns false if memory runs out, which the others accept. */
bool gf_section_start(gf_result *result, const char *title);

/* Short text leaves the section out, but for its remarks. */
void gf_section_mark_detail(gf_result *result);

/* These copy their text. A legend only explains its section, and so goes when that does. */
void gf_section_add_line(gf_result *result, gf_line line);
void gf_section_add_remark(gf_result *result, const char *sentence);
void gf_section_add_legend(gf_result *result, const char *sentence);

/* The table must be in the result's memory. A second one starts a section of detail under its
 * own title. */
void gf_section_add_table(gf_result *result, const gf_table *table);

/* Copies the title, the names of the axes and the remark. The table and the names of its columns
 * must be constants or in the result's memory. Formats without pictures leave it out. */
void gf_section_add_chart(gf_result *result, gf_chart chart);

#endif
