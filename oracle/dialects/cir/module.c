#include "oracle/dialects/cir/module.h"

#include "oracle/dialects/dialects.h"

bool cir_is_function(const Function *function) {
  if (!function || function->unsupported)
    return false;
  if (function->dialect == &func_dialect)
    LIST_EACH (value, function->values)
      if (value->type->family == FAMILY_CIR)
        return true;
  return function->dialect == &cir_dialect;
}

bool cir_is_global(const Global *global) {
  return global && global->type->family == FAMILY_CIR && !global->unsupported;
}

bool cir_is_in_module(const Module *module) {
  LIST_EACH (function, module->functions)
    if (cir_is_function(*function))
      return true;
  LIST_EACH (global, module->globals)
    if (cir_is_global(*global))
      return true;
  return false;
}

bool cir_annotation_applies(const Module *module, const Annotation *annotation) {
  return cir_is_function(module_function(module, annotation->subject)) ||
         cir_is_global(module_global(module, annotation->subject));
}
