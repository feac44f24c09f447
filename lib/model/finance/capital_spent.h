/* The running sum of the capital in a cash flow, replacements apart.
 * Source: the life-cycle cash flow of cash_flow.h. */
#ifndef GF_MODEL_FINANCE_CAPITAL_SPENT_H
#define GF_MODEL_FINANCE_CAPITAL_SPENT_H

typedef struct gf_capital_sum {
    double gross, net; /* of incentives */
} gf_capital_sum;

typedef struct gf_capital_spent {
    const gf_capital_sum *by_year; /* 0 is up front; each includes the years before it */
    int year_count;                /* after that one */
} gf_capital_spent;

#endif
