// The `expected-error` directives of mlir-opt's --verify-diagnostics.
#ifndef FOLDCHECK_CLI_EXPECTED_H
#define FOLDCHECK_CLI_EXPECTED_H

#include "cli/input.h"

bool chunk_expects_error(const Chunk *chunk);
// Whether a directive aims at the function that holds the line, or at no function.
bool expects_error_at_line(const Chunk *chunk, uint32_t line);
// The same for a function's name.
bool expects_error_in(const Chunk *chunk, const char *function);

#endif
