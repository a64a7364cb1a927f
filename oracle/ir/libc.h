// What compilers take for granted about the C library and the C++ runtime.
#ifndef FOLDCHECK_IR_LIBC_H
#define FOLDCHECK_IR_LIBC_H

#include "oracle/ir/module.h"

// If the name and prototype are those of a function that LLVM reasons about, sets `into` to the
// attributes that are true of it. Whether a call is `nobuiltin` is left to the caller.
bool library_attributes(Arena *arena, const Function *declaration, CallAttributes *into);

// Whether a compiler may know more of the function than its attributes say. That takes in the
// intrinsics that are read as declared functions, but for assembly and those, such as llvm.trap,
// that are only an event.
bool is_library_function(const char *name);
// The same, or an allocator of the program's own, whose calls a compiler may drop or merge.
bool is_known_callee(const Module *module, const char *name);

#endif
