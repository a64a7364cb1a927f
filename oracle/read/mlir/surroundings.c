// What stands around a function without being part of it: the attributes of its modules, the other
// operations in them, and discardable attributes. Each is listed here as having no bearing on
// meaning, or else it makes the function `unsupported`.
#include "oracle/read/mlir/parts.h"

#include <fnmatch.h>

static bool matches_any(const char *name, const char *const *patterns) {
  while (*patterns && fnmatch(*patterns, name, 0) != 0)
    patterns++;
  return *patterns;
}

// clang-format off
// Marks for tests and for the passes that are to run, and copies of what is known anyway.
static const char *const marks[] = {
    "test.*", "transform.*", "__*", "foo", "bar", "baz", "tag", "some_attr", "someAttr",
    "llvm.emit_c_interface", "llvm.loop_annotation", "loop_annotation",
    "linalg.memoized_indexing_maps", "bufferization.manual_deallocation", NULL};

// Names, what a target is able to do, and records of how the module was made.
static const char *const module_attributes[] = {
    "sym_name", "sym_visibility", "dlti.target_system_spec", "gpu.container_module", "targets",
    "offloadingHandler", "spirv.target_env", "addressing_model", "memory_model", "vce_triple",
    "llvm.ident", "llvm.commandline", "llvm.dependent_libraries", "torch.debug_module_name",
    "cir.lang", "cir.src_lang", "cir.sob", "cir.opt_info", "cir.uwtable", "cir.cl.version",
    "cir.type_size_info", "cir.record_layouts", "cir.global_annotations", "cir.global_ctors",
    "cir.global_dtors", NULL};

static const char *const bystanders[] = {
    "test.*", "transform.*", "spirv.EntryPoint", "llvm.module_flags", "llvm.linker_options",
    "llvm.mlir.global_ctors", "llvm.mlir.global_dtors", NULL};

// How invocations are launched. The other modes change arithmetic, or are not known not to.
static const char *const launch_modes[] = {
    "*<LocalSize>", "*<LocalSizeHint>", "*<LocalSizeId>", "*<LocalSizeHintId>", "*<VecTypeHint>",
    "*<SubgroupSize>", "*<OriginUpperLeft>", "*<OriginLowerLeft>", "*<DepthReplacing>",
    "*<EarlyFragmentTests>", NULL};
// clang-format on

bool mlir_is_mark(const char *attribute) { return matches_any(attribute, marks); }

void mlir_take_module_attributes(MlirReader *reader, MlirOp *module) {
  static const MlirAttributeRow empty[] = {{"llvm.module_asm", ROLE_DEFAULT, .text = "[]"},
                                           {"cir.module_asm", ROLE_DEFAULT, .text = "[]"},
                                           {0}};
  mlir_take_rows(reader, module, empty, NULL);
  LIST_EACH (entry, module->attributes)
    entry->taken |= matches_any(entry->name, module_attributes) || mlir_is_mark(entry->name);
  mlir_require_taken(reader, module);
}

// A symbol matters only to what refers to it, and code outside a function is not run.
static bool keeps_to_itself(MlirOperation op, const char *name) {
  return mlirOperationGetAttributeByName(op, mlirStringRefCreateFromCString("sym_name")).ptr ||
         mlirOperationGetNumRegions(op) || mlirOperationGetNumOperands(op) ||
         mlirOperationGetNumResults(op) || op_named(name);
}

void mlir_require_bystanders(MlirReader *reader, MlirOperation module) {
  MLIR_EACH_OPERATION(handle, mlir_entry_block(module)) {
    const char *name = mlir_name(reader, handle);
    if (strncmp(name, "spirv.ExecutionMode", strlen("spirv.ExecutionMode")) == 0) {
      MlirOp op = mlir_open(reader, handle);
      const char *mode = mlir_take_text(reader, &op, "execution_mode");
      if (!matches_any(mode, launch_modes))
        mlir_unsupported(reader, "%s in its module", mode);
    } else if (!matches_any(name, bystanders) && !keeps_to_itself(handle, name)) {
      mlir_unsupported(reader, "the operation %s in its module", name);
    }
  }
}
