#include "cli/hearing.h"

#include "oracle/process/pool.h"
#include "oracle/report/json.h"

// Beyond those of report.c.
enum { TAG_KEY = POOL_TAGS - 2, TAG_RESULT };

typedef struct {
  Arena *arena;
  const Hearing *hearing;
  // Of the task whose turn it is.
  Ruling ruling;
  CacheKey key;
  bool has_key;
  uint32_t concluded; // how many tasks
} Session;

bool recall_result(Arena *arena, CacheKey key, CheckResult *result) {
  json_t *entry = cache_get(key);
  pool_send(TAG_KEY, &key, entry ? 0 : sizeof key);
  if (!entry)
    return false;
  *result = result_from_entry(arena, entry);
  json_decref(entry);
  return true;
}

void forget_key(void) { pool_send(TAG_KEY, NULL, 0); }

static void decide(void *context, Arena *arena, uint32_t index) {
  const Hearing *hearing = ((const Session *)context)->hearing;
  CheckResult result = hearing->decide(hearing->context, arena, index);
  const char *text = json_to_text(arena, result_to_entry(&result));
  pool_send(TAG_RESULT, text, strlen(text));
}

static void conclude(Session *session, uint32_t index, CheckResult result) {
  if (session->has_key && result_is_cacheable(&result))
    cache_put(session->key, result_to_entry(&result));
  if (!verdict_is_fault(result.verdict)) {
    report_forward(session->ruling.report);
    session->ruling.report.count = 0;
  }
  session->ruling.result = result;
  session->hearing->take(session->hearing->context, index, &session->ruling);
  *session = (Session){session->arena, session->hearing, .concluded = index + 1};
}

static void receive(void *context, uint32_t index, Message message) {
  Session *session = context;
  if (message.tag == TAG_KEY) {
    session->has_key = message.size == sizeof session->key;
    memcpy(&session->key, message.bytes, message.size);
  } else if (message.tag == TAG_RESULT) {
    json_t *entry = json_loadb(message.bytes, message.size, 0, NULL);
    conclude(session, index, result_from_entry(session->arena, entry));
    json_decref(entry);
  } else {
    message.bytes = arena_text(session->arena, message.bytes, message.size);
    LIST_PUSH(session->arena, session->ruling.report, message);
  }
}

// A worker may be lost just after its answer, or just after it has reported a fault.
static void lose(void *context, uint32_t index, Loss loss) {
  Session *session = context;
  if (index < session->concluded)
    return;
  if (session->ruling.report.count)
    session->has_key = false;
  conclude(session, index, result_of_loss(session->arena, loss));
}

void hold_hearing(Arena *arena, const Options *options, const Hearing *hearing) {
  Session session = {arena, hearing};
  pool_run(&(Pool){hearing->count, options->jobs, hearing->seconds, options->memory, &session,
                   decide, receive, lose});
}
