#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_write_input(data, size, "whole/series/*");
    fuzz_figure("it: {profile: input}\ncooling: {pue: 1}", "bill.total");
    if (size % 2)
        fuzz_figure(
            "it: {profile: {file: input, extend: true, where: {Area: A}}}\ncooling: {pue: 1}",
            "bill.total");
    else
        fuzz_figure(
            "it: {power: 1 MW}\nsolar: {capacity: 1 MW, profile: {file: input, extend: true}}",
            "solar.annual_kwh");
    return 0;
}
