// LLVM as the referee uses it: to parse, to run passes, and to compile with no optimisation.
#ifndef FOLDCHECK_TESTS_REFEREE_NATIVE_H
#define FOLDCHECK_TESTS_REFEREE_NATIVE_H

#include "oracle/support/list.h"

#include <llvm-c/Core.h>
#include <llvm-c/LLJIT.h>
#include <stdbool.h>

typedef struct {
  const char *name;
  uintptr_t address;
} Symbol;
typedef LIST(Symbol) Symbols;

// All of these end the referee with status 2 if they fail.
const char *native_target_lines(Arena *arena);
// The module has a context of its own, which native_discard frees with it.
LLVMModuleRef native_parse(const char *text);
void native_discard(LLVMModuleRef module);
void native_write(LLVMModuleRef module, const char *path);
void native_optimise(LLVMModuleRef module, const char *passes);
void native_optimise_function(LLVMValueRef function, const char *passes);
// An object is overwritten where its lifetime ends, so that a later use of it shows.
LLVMOrcLLJITRef native_load(LLVMModuleRef module, Symbols symbols);
void *native_address(LLVMOrcLLJITRef code, const char *name);
void native_unload(LLVMOrcLLJITRef code);

// Does each job in a child process, and goes on after one that dies or runs out of time. What the
// jobs are to hand back must lie in shared_memory.
void run_apart(uint32_t count, void (*job)(void *context, uint32_t index), void *context,
               uint32_t milliseconds);
void *shared_memory(size_t size);

#endif
