# The frame of the description, and what all services share. Description.java adds the other files.
# Swagger UI sends a parameter's example unasked, so only required parameters have one.
openapi: 3.1.0
info:
  title: ShareLedger
  version: 0.1.0
  summary: Allocates shares of devices, and shows who held what.
  license: {name: Apache-2.0, identifier: Apache-2.0}
  description: |
    Press **Authorize** and paste a token; `./shareledger token --role admin` prints one for a dev
    server. The examples fit together: apply the objects, allocate the claim, place the pod,
    start the rollout, then list the shares.

    - Bodies are JSON or YAML, whatever their `Content-Type` says. Answers are JSON.
    - A query parameter that a route does not know, or one given twice, gets 422.
    - Errors are RFC 9457 problems with a stable `reason`.
    - `x-roles` lists the roles that may call a route. `x-namespaces` says which namespaces the role
      must hold in: `all` of them, the one in the `path`, or `some`, in which case the answer leaves
      other tenants out. The role must also hold in the path's cluster, or in every cluster for metrics.
      A `node` holds for the nodes that its token names, whatever its namespaces.
      A `mirror` holds only if its token names exactly one cluster.
    - On a cluster in mirror mode, a command that decides gets 409 `Mirrored` unless it is a dry run.
security:
- bearer: []
tags:
- {name: Clusters, description: Each cluster has its own objects and its own log.}
- {name: Claims, description: "Allocate, queue, resize and release; templates and quotas. Reads are never stale."}
- {name: Pods, description: "Place, resize and stop pods; rollouts, classes, limit ranges and groups. Reads are never stale."}
- {name: Nominations, description: "Hints for waiting pods, and the budgets that preemption heeds."}
- {name: Volumes, description: "Volume limits, attachments and the storage kinds. Reads are never stale."}
- {name: Inventory, description: "Namespaces, nodes, device classes, resource slices and taint rules. Reads are never stale."}
- {name: Drivers, description: "Heartbeats, assignments and reports. A node speaks only for itself."}
- {name: Reclaiming, description: "Fence and drain nodes, and free what no driver will confirm."}
- {name: Mirror, description: "What `shareledger mirror` tells of a Kubernetes cluster, and when it could not."}
- {name: Audit, description: History and capacity. These views follow the log; see `atLeast`.}
- {name: Proofs, description: "Exports, signed checkpoints and proofs."}
- {name: Replay, description: Rebuild views and republish events.}
- {name: Recovery, description: "Freeze grants, and recover a log."}
- {name: Operations, description: "Status, health and metrics."}

paths:
  /actuator/health:
    get:
      operationId: getHealth
      summary: Check this process and its database
      <<: &probe
        tags: [Operations]
        security: []
        responses:
          "200":
            description: Up.
            content: &health
              application/json:
                schema: {$ref: "#/components/schemas/Health"}
              application/vnd.spring-boot.actuator.v3+json:
                schema: {$ref: "#/components/schemas/Health"}
          "503": {description: Not up., content: *health}
  /actuator/health/liveness:
    get:
      <<: *probe
      operationId: getLiveness
      summary: Check that this process runs
  /actuator/health/readiness:
    get:
      <<: *probe
      operationId: getReadiness
      summary: Check that this process has started and reaches its database
  /actuator/prometheus:
    get:
      operationId: getMetrics
      tags: [Operations]
      summary: Read this process's metrics
      x-roles: [admin, auditor, operator]
      x-namespaces: all
      responses:
        "200":
          description: Metrics in Prometheus' text format.
          content:
            text/plain:
              schema: {type: string}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "503": {$ref: "#/components/responses/Unavailable"}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, bearerFormat: JWT}

  parameters:
    cluster:
      {name: cluster, in: path, required: true, example: default, schema: {type: string, maxLength: 253}}
    limit:
      name: limit
      in: query
      description: The most items on one page.
      schema: {type: integer, minimum: 1, maximum: 1000, default: 100}
    cursor:
      name: cursor
      in: query
      description: The `next` of the page before. Send the same filters with it.
      schema: {type: string, maxLength: 2048}

  headers:
    LedgerPosition:
      description: >-
        The newest event that the answer depends on; from a view, how far the view is. Positions count
        from 0 in each cluster, and -1 is before the first event.
      required: true
      schema: {type: integer, minimum: -1}
    LedgerPositionIfRead:
      description: The position, if the request came as far as the cluster's state or view.
      schema: {type: integer, minimum: -1}
    Replayed:
      description: Sent if this is the stored answer to an earlier request with the same key.
      schema: {type: boolean, const: true}
    RetryAfter:
      description: Seconds to wait.
      required: true
      schema: {type: integer}

  responses:
    Unreadable:
      description: "`Unreadable`: the URL or the body cannot be parsed. Nothing is recorded."
      content: &problem
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Unauthenticated:
      description: "`Unauthenticated`: there is no token, or it is not accepted."
      headers:
        WWW-Authenticate: {required: true, schema: {type: string}}
      content: *problem
    Forbidden:
      description: "`Forbidden`: no role of the token may do this here."
      content: *problem
    NotFound:
      description: "`ClusterNotFound`, or `NotFound` for something within the cluster."
      headers: &decided
        Ledger-Position: {$ref: "#/components/headers/LedgerPositionIfRead"}
        Idempotent-Replayed: {$ref: "#/components/headers/Replayed"}
      content: *problem
    PreconditionFailed:
      description: "`PreconditionFailed`: `If-Match` or `uid` is stale. No event is recorded."
      headers: *decided
      content: *problem
    TooLarge:
      description: "`TooLarge`: the body, or an event that it would make, is past a limit. Nothing is recorded."
      content: *problem
    Invalid:
      description: >-
        `Invalid`, with the faults in `errors`; or, from a command, `IdempotencyKeyReused`. No event is recorded.
      headers: *decided
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: urn:shareledger:problem:Invalid
            title: Unprocessable Content
            status: 422
            reason: Invalid
            detail: 'limit: "0" is not a whole number from 1 to 1000'
            errors:
            - {field: limit, detail: '"0" is not a whole number from 1 to 1000'}
    Overloaded:
      description: "`Overloaded`: a queue is full, or the tenant is past its budget. Retry, with the same key if it is a command."
      headers:
        Retry-After: {$ref: "#/components/headers/RetryAfter"}
      content: *problem
    Unavailable:
      description: >-
        `Unavailable`: the database, the writer or the token's issuer did not answer, and a command may or
        may not have been recorded; retry with the same key. `NotOwner`: another replica holds the cluster and was not reached.
        `LogDamaged`: a row of the log is not as it was written. `Recovering`: the database was restored, and
        the log is being compared with Kafka. `TailLost`: events are missing, and an operator must decide.
        `ViewBehind`: the view has not come far enough. `CheckpointBehind`: no checkpoint has come far enough.
      headers:
        Retry-After: {$ref: "#/components/headers/RetryAfter"}
        Ledger-Position: {$ref: "#/components/headers/LedgerPositionIfRead"}
      content: *problem

  schemas:
    Problem:
      type: object
      required: [type, title, status, reason, detail]
      properties:
        type: {type: string, description: "`urn:shareledger:problem:` and the reason."}
        title: {type: string}
        status: {type: integer}
        reason:
          type: string
          description: Stable, unlike `detail`. Act on the status if the reason is new to you.
          examples:
            [Unreadable, Unauthenticated, Forbidden, NotFound, ClusterNotFound, MethodNotAllowed, NoFit,
             SelectorError, SearchBudgetExceeded, DeviceClassNotFound, AlreadyExists, LimitExceeded, NamespaceInUse,
             QuotaExceeded, NotAllowed, NotResizable, ChangeUnderWay, StillFenced, InUse, Missing, ResizeBlocked, WrongState, OwnRequest,
             Preempting, Damped, Outdated, VolumeLimitReached, PreconditionRequired, TooSoon,
             Mirrored, NotMirror, OtherKubernetes, Watched, Superseded,
             Frozen, Recovering, TailLost, CheckpointBehind, Conflict,
             PreconditionFailed, TooLarge, Invalid, IdempotencyKeyReused, Overloaded, InternalError,
             Unavailable, NotOwner, LogDamaged, ViewBehind]
        detail: {type: string}
        errors:
          type: array
          description: With 422.
          items:
            type: object
            required: [field, detail]
            properties:
              field: {type: string, description: "A parameter, a header, or a path in the body."}
              detail: {type: string}
              object: {type: string, description: Which object of the body.}
        refusal: {$ref: "#/components/schemas/Refusal"}
        unjudged: {$ref: "#/components/schemas/Unjudged"}
    Refusal:
      type: object
      description: With 409, and in a waiting claim or pod. It names no tenant that the caller may not read.
      required: [reason, message, rejected]
      properties:
        reason:
          type: string
          description: "`DeviceLost` is only in the event that puts a claim back in the queue."
          enum: [NoFit, SelectorError, SearchBudgetExceeded, DeviceClassNotFound, AlreadyExists, LimitExceeded, NamespaceInUse, Frozen,
                 QuotaExceeded, NotAllowed, NotResizable, ChangeUnderWay, DeviceLost, StillFenced,
                 InUse, Missing, ResizeBlocked, WrongState, OwnRequest, Preempting, Damped, Outdated, VolumeLimitReached]
        message: {type: string}
        request: {type: string, description: The request that could not be met.}
        claim: {type: string, description: "The claim that could not be met, if there were several."}
        rule: &rule
          type: string
          description: What it failed on.
          enum: [class, limit, selector, node, lost, pool, taint, held, tenant, unknownCapacity, policy, capacity, counter, earmark, constraint, count]
        node: {type: string, description: The node that the counts are about; absent for the whole cluster.}
        wanted: {type: integer, description: How many devices the request asks for.}
        found: {type: integer, description: How many it could have had.}
        rejected: &rejected
          type: object
          description: How many devices, or for a pod how many nodes, fell at each rule.
          additionalProperties: {type: integer}
        nearest:
          type: object
          description: The device that came closest.
          required: [driver, pool, device, capacity, needed, available, shortBy]
          properties: &shortfall
            node: {type: string, description: Absent for a device that is not one node's own.}
            driver: {type: string}
            pool: {type: string}
            device: {type: string}
            capacity: {type: string, description: "Or `<set>/<counter>`, where a counter is short."}
            requested: {$ref: "#/components/schemas/Quantity"}
            needed: {$ref: "#/components/schemas/Quantity", description: After the policy's rounding.}
            available:
              $ref: "#/components/schemas/Quantity"
              description: What is left or, if the policy is the obstacle, its largest size.
            shortBy: {$ref: "#/components/schemas/Quantity"}
        requests: {type: array, items: {$ref: "#/components/schemas/RequestReport"}}
        nearestNode:
          type: object
          description: The node that came closest to having room for a pod, and what it is shortest of.
          required: [node, resource, needed, available, shortBy]
          properties:
            node: {type: string}
            resource: {type: string, examples: [cpu]}
            needed: {$ref: "#/components/schemas/Quantity"}
            available: {$ref: "#/components/schemas/Quantity"}
            shortBy: {$ref: "#/components/schemas/Quantity"}
            awaited: {$ref: "#/components/schemas/Quantity", description: What is kept for deferred resizes.}
            awaitedBy: {type: array, description: The positions at which a few of those pods were placed., items: {type: integer}}
            awaitedByPods:
              type: array
              description: Those of `awaitedBy` whose namespaces the caller may read. Only answers have this; events do not.
              items:
                type: object
                required: [position, namespace, pod, awaited]
                properties:
                  position: {type: integer}
                  namespace: {type: string, examples: [ml]}
                  pod: {type: string, examples: [web]}
                  awaited: {$ref: "#/components/schemas/Amounts"}
        quota:
          type: object
          description: With `QuotaExceeded`, the limit that would be passed.
          required: [quota, key, hard, used, needed]
          properties:
            quota: {type: string, examples: [gpus]}
            key: {type: string}
            hard: {$ref: "#/components/schemas/Quantity"}
            used: {$ref: "#/components/schemas/Quantity"}
            needed: {$ref: "#/components/schemas/Quantity"}
    RequestReport:
      type: object
      description: What became of the devices for one request, or one choice of a prioritized list.
      required: [request, deviceClass, fitting, rejected, nearest]
      properties:
        request: {type: string, examples: [gpu]}
        deviceClass: {type: string, examples: [gpu]}
        wanted: {type: integer, description: Absent for a request for all devices.}
        fitting: {type: integer, description: How many devices could serve it.}
        rejected: *rejected
        nearest: {type: array, description: Nearest first., items: {$ref: "#/components/schemas/NearMiss"}}
        largest:
          type: object
          description: The largest versions of the request that would fit now. Absent if it fits as it is, or nothing smaller does.
          required: [count, capacity]
          properties:
            count: {type: integer, description: The most devices at the amounts asked.}
            countNode: {type: string}
            capacity: {$ref: "#/components/schemas/Amounts", description: The largest amounts at the count asked.}
            capacityNode: {type: string}
    NearMiss:
      type: object
      required: [driver, pool, device, rule]
      properties:
        <<: *shortfall
        rule: *rule
        detail: {type: string, description: The taint or the constraint; or that an earlier request of the command would hold the device.}
        holders: {type: integer, description: "How many claims hold the device or, for a counter, devices that draw on it."}
        heldBy: {type: array, description: The positions at which the oldest few were granted., items: {type: integer}}
        lingering: {type: integer, description: How many of the holders are releasing or on a lost node. They are named first.}
        heldByClaims:
          type: array
          description: Those of `heldBy` whose namespaces the caller may read. Only answers have this; events do not.
          items:
            type: object
            required: [position, namespace, claim, shares]
            properties:
              position: {type: integer}
              namespace: {type: string, examples: [ml]}
              claim: {type: string, examples: [notebook]}
              shares:
                type: array
                description: Its shares of this device, or of those that draw on the same counters.
                items:
                  type: object
                  required: [id, state, device, shared, granted]
                  properties:
                    id: {type: string}
                    state: {$ref: "#/components/schemas/ShareState"}
                    device: {type: string}
                    shared: {type: boolean}
                    granted: {$ref: "#/components/schemas/Amounts"}
    Quantity:
      type: string
      description: A Kubernetes quantity. A body may also give it as a number.
      examples: [10Gi]
    Amounts:
      type: object
      description: By the capacity's name.
      additionalProperties: {$ref: "#/components/schemas/Quantity"}
      examples: [{memory: 10Gi}]
    Next:
      type: [string, "null"]
      description: The cursor of the next page. Only null ends a list; a short or empty page does not.
      examples: [null]
    Health:
      type: object
      required: [status]
      properties:
        status: {type: string, enum: [UP, DOWN, OUT_OF_SERVICE, UNKNOWN]}
        groups: {type: array, items: {type: string}}
