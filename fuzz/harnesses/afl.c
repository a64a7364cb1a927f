// The adapter for AFL++ within the target. Signs take places in the map as a module's edges would.
#include "fuzz/harnesses/entry.h"

void __sanitizer_cov_trace_pc_guard_init(uint32_t *start, uint32_t *stop);
void __sanitizer_cov_trace_pc_guard(uint32_t *guard);

static uint32_t guards[SIGN_COUNTERS];

// As early as the compiler's own calls, which come before the map is sized. gcc reserves that.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
#endif
__attribute__((constructor(2))) static void claim_places(void) {
  __sanitizer_cov_trace_pc_guard_init(guards, guards + SIGN_COUNTERS);
}

void engine_note(uint64_t sign) { __sanitizer_cov_trace_pc_guard(&guards[sign % SIGN_COUNTERS]); }

// NOLINTNEXTLINE(readability-non-const-parameter): the other adapter writes through it
void engine_add_defaults(Arena *arena, int *count, char ***arguments) {
  (void)arena, (void)count, (void)arguments;
}
