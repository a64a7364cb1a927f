// Runs a pipeline of MLIR's passes as `mlir-opt --pass-pipeline=` does.
#include "fuzz/continuous/compiler.h"
#include "oracle/support/text.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/Pass.h>
#include <mlir-c/RegisterEverything.h>

// A context never frees an attribute or location, and takes long to make.
enum { RUNS_PER_CONTEXT = 20000 };

typedef struct {
  MlirContext context;
  MlirPassManager manager;
  uint32_t runs;
  Arena arena;
  const char *passes;
} Session;

static void write_text(MlirStringRef text, void *stream) {
  fwrite(text.data, 1, text.length, stream);
}

static MlirLogicalResult write_error(MlirDiagnostic diagnostic, void *stream) {
  if (mlirDiagnosticGetSeverity(diagnostic) == MlirDiagnosticError)
    mlirDiagnosticPrint(diagnostic, write_text, stream);
  return mlirLogicalResultSuccess();
}

const char *mlir_pipeline(Arena *arena, const char *passes) {
  static const char anchor[] = "builtin.module(";
  return strncmp(passes, anchor, strlen(anchor)) == 0
             ? passes
             : arena_format(arena, "%s%s)", anchor, passes);
}

static bool renew(Session *session, const char *passes, FILE *errors) {
  static MlirDialectRegistry registry;
  if (!registry.ptr) {
    registry = mlirDialectRegistryCreate();
    mlirRegisterAllDialects(registry);
    mlirRegisterAllPasses();
  }
  if (session->context.ptr) {
    mlirPassManagerDestroy(session->manager);
    mlirContextDestroy(session->context);
  }
  arena_free(&session->arena);
  *session = (Session){mlirContextCreateWithRegistry(registry, false)};
  session->manager = mlirPassManagerCreate(session->context);
  MlirStringRef pipeline = mlirStringRefCreateFromCString(mlir_pipeline(&session->arena, passes));
  if (mlirLogicalResultIsFailure(mlirParsePassPipeline(
          mlirPassManagerGetAsOpPassManager(session->manager), pipeline, write_text, errors)))
    return false;
  // Otherwise invalid output would look like a pass that declines. Reading it back verifies it.
  mlirPassManagerEnableVerifier(session->manager, false);
  session->passes = arena_string(&session->arena, passes);
  return true;
}

// Writes the module, or else the errors.
static bool run_in(const Session *session, const char *text, FILE *out, FILE *errors) {
  MlirDiagnosticHandlerID handler =
      mlirContextAttachDiagnosticHandler(session->context, write_error, errors, NULL);
  MlirModule module = mlirModuleCreateParse(session->context, mlirStringRefCreateFromCString(text));
  bool done = module.ptr && mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(
                                session->manager, mlirModuleGetOperation(module)));
  if (done)
    mlirOperationPrint(mlirModuleGetOperation(module), write_text, out);
  if (module.ptr)
    mlirModuleDestroy(module);
  mlirContextDetachDiagnosticHandler(session->context, handler);
  return done;
}

Outcome run_mlir_passes(Arena *arena, const char *passes, const char *text) {
  static Session session;
  Text output;
  Text errors;
  text_begin(&output);
  text_begin(&errors);
  bool is_ready =
      session.passes && strcmp(session.passes, passes) == 0 && ++session.runs < RUNS_PER_CONTEXT;
  bool done = (is_ready || renew(&session, passes, errors.stream)) &&
              run_in(&session, text, output.stream, errors.stream);
  const char *made = text_finish(&output, arena);
  const char *reason = text_finish(&errors, arena);
  return done ? (Outcome){.text = made} : (Outcome){OUTCOME_REFUSED, .reason = reason};
}
