// Which parts of a module are ClangIR that has semantics.
#ifndef FOLDCHECK_DIALECTS_CIR_MODULE_H
#define FOLDCHECK_DIALECTS_CIR_MODULE_H

#include "oracle/ir/module.h"

// A cir.func, or a func.func with ClangIR's values. These two take NULL.
bool cir_is_function(const Function *function);
bool cir_is_global(const Global *global);
bool cir_is_in_module(const Module *module);
// Whether the annotation's subject is one of those.
bool cir_annotation_applies(const Module *module, const Annotation *annotation);

#endif
