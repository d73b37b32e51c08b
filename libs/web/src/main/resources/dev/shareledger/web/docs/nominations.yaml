# Nominations, disruption budgets, and the report on both.
paths:
  /v1/clusters/{cluster}/namespaces/{namespace}/pods/{name}/nomination:
    parameters: &cluster-namespace-podName
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    - $ref: "#/components/parameters/podName"
    put:
      operationId: nominate
      tags: [Nominations]
      summary: Name the node that a waiting pod tries first
      description: >-
        It never binds. It needs `If-Match`, except to repeat the pod's last `decisionId`, which changes nothing.
      x-roles: [admin, nominator]
      x-namespaces: path
      x-example-status: 428
      parameters: &conditional
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      - $ref: "#/components/parameters/IfMatch"
      - $ref: "#/components/parameters/uid"
      requestBody:
        required: true
        content:
          application/json: &nominateBody
            schema: {$ref: "#/components/schemas/NominationOrder"}
            example: {node: node-a, decisionId: d-17, ttlSeconds: 600, reason: A node is on its way., algorithmVersion: v2}
          application/yaml: *nominateBody
      responses:
        <<: &commandProblems
          "400": {$ref: "#/components/responses/Unreadable"}
          "401": {$ref: "#/components/responses/Unauthenticated"}
          "403": {$ref: "#/components/responses/Forbidden"}
          "404": {$ref: "#/components/responses/NotFound"}
          "412": {$ref: "#/components/responses/PreconditionFailed"}
          "413": {$ref: "#/components/responses/TooLarge"}
          "422": {$ref: "#/components/responses/Invalid"}
          "429": {$ref: "#/components/responses/Overloaded"}
          "503": {$ref: "#/components/responses/Unavailable"}
        "200":
          description: The pod, with `status.nominatedNodeName` while the nomination stands.
          headers: &written
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            ETag: {$ref: "#/components/headers/ETag"}
            Idempotent-Replayed: {$ref: "#/components/headers/Replayed"}
          content: &oneNominated
            application/json:
              schema: {$ref: "#/components/schemas/Nominated"}
        "409":
          description: "Refused, which is recorded: `WrongState` for a placed pod, `NotAllowed`, `Preempting`, `Damped` or `LimitExceeded`."
          headers: &decided
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            Idempotent-Replayed: {$ref: "#/components/headers/Replayed"}
          content: &problem
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
        "428":
          description: "`PreconditionRequired`: it has no `If-Match`."
          headers: *decided
          content: *problem
    delete:
      operationId: withdrawNomination
      tags: [Nominations]
      summary: Take an outside nomination back
      description: >-
        Takes no body.
      x-roles: [admin, nominator]
      x-namespaces: path
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      - $ref: "#/components/parameters/IfMatch"
      - $ref: "#/components/parameters/uid"
      - name: decisionId
        in: query
        description: Only this one, so that a late repeat ends no newer one.
        schema: {type: string, maxLength: 512}
      responses:
        <<: *commandProblems
        "200":
          description: It stands no more, now or since earlier.
          headers: *decided
          content: &oneNominationRemoval
            application/json:
              schema: {$ref: "#/components/schemas/NominationRemoval"}
        "409":
          description: "Refused, which is recorded: `Preempting` for the ledger's own."
          headers: *decided
          content: *problem

  /v1/clusters/{cluster}/poddisruptionbudgets:
    parameters: &cluster
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listAllPodDisruptionBudgets
      tags: [Nominations]
      summary: List the disruption budgets of every namespace that the token may read
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      parameters: &paging
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        <<: &problems
          "400": {$ref: "#/components/responses/Unreadable"}
          "401": {$ref: "#/components/responses/Unauthenticated"}
          "403": {$ref: "#/components/responses/Forbidden"}
          "404": {$ref: "#/components/responses/NotFound"}
          "422": {$ref: "#/components/responses/Invalid"}
          "429": {$ref: "#/components/responses/Overloaded"}
          "503": {$ref: "#/components/responses/Unavailable"}
        "200":
          description: By namespace and name.
          headers: &position
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
          content: &pageOfPodDisruptionBudget
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/PodDisruptionBudget"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/namespaces/{namespace}/poddisruptionbudgets:
    parameters: &cluster-namespace
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    get:
      operationId: listPodDisruptionBudgets
      tags: [Nominations]
      summary: List a namespace's disruption budgets
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content: *pageOfPodDisruptionBudget

  /v1/clusters/{cluster}/namespaces/{namespace}/poddisruptionbudgets/{name}:
    parameters: &cluster-namespace-podDisruptionBudgetName
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    - $ref: "#/components/parameters/podDisruptionBudgetName"
    get:
      operationId: getPodDisruptionBudget
      tags: [Nominations]
      summary: Read a disruption budget
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: &object
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            ETag: {$ref: "#/components/headers/ETag"}
          content: &onePodDisruptionBudget
            application/json:
              schema: {$ref: "#/components/schemas/PodDisruptionBudget"}
    delete:
      operationId: deletePodDisruptionBudget
      tags: [Nominations]
      summary: Delete a disruption budget
      description: >-
        Takes no body.
      x-roles: [admin, platform]
      x-namespaces: path
      parameters: *conditional
      responses:
        <<: *commandProblems
        "200":
          description: The object as it last stood.
          headers: *decided
          content: *onePodDisruptionBudget

  /v1/audit/clusters/{cluster}/nominations:
    parameters: *cluster
    get:
      operationId: reportNominations
      tags: [Audit]
      summary: Report on nominations by priority and algorithm
      description: >-
        It counts the events between two moments. A victim counts under its own tenant.
      x-roles: [admin, auditor, operator]
      x-namespaces: some
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/from"
      - $ref: "#/components/parameters/to"
      - $ref: "#/components/parameters/atLeast"
      - name: fromPosition
        in: query
        description: In place of `from`.
        schema: {type: integer, minimum: 0}
      - name: toPosition
        in: query
        description: In place of `to`.
        schema: {type: integer, minimum: 0}
      responses:
        <<: *problems
        "200":
          description: Highest priority first, on one page.
          headers: *position
          content: &pageOfNominationFigures
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/NominationFigures"}}
                  next: {$ref: "#/components/schemas/Next"}
                  gaps: {$ref: "#/components/schemas/Gaps"}

components:
  parameters:
    podDisruptionBudgetName:
      {name: name, in: path, required: true, example: web, schema: {type: string, maxLength: 253}}
  schemas:
    NominationOrder:
      type: object
      required: [node, decisionId]
      properties:
        node: {type: string, description: It need not exist yet.}
        decisionId: {type: string, maxLength: 128}
        ttlSeconds: {type: integer, minimum: 1, maximum: 86400, default: 300}
        reason: {type: string, maxLength: 512}
        algorithmVersion: {type: string, maxLength: 63}
    Nomination:
      type: object
      description: The one that stands, or else the last.
      required: [node, decisionId, source, since, until]
      properties:
        node: &text {type: string}
        decisionId: *text
        source: {type: string, enum: [Outside, Preemption]}
        nominator: *text
        reason: *text
        algorithmVersion: *text
        since: &time {type: string, format: date-time}
        until: *time
        kept: {$ref: "#/components/schemas/Amounts", description: Absent while the node could not take the pod even if it were empty.}
        keptDevices: {type: array, items: *text}
        victims:
          type: array
          description: Named if they are the pod's own tenant's, or are still there and the caller may read them.
          items:
            type: object
            required: [uid, placedAt, priority]
            properties:
              namespace: *text
              name: *text
              uid: *text
              placedAt: {type: integer, description: The position of the event that placed it.}
              priority: &integer {type: integer}
              violatesBudget: &flag {type: boolean, const: true}
        ended:
          type: object
          required: [cause, at]
          properties:
            cause: {type: string, enum: [BoundThere, BoundElsewhere, Expired, Withdrawn, Replaced, Displaced, Stale]}
            obstacle: {type: string, description: Why its node did not take the pod., examples: [insufficient cpu]}
            detail: *text
            at: *time
    Nominated:
      anyOf:
      - $ref: "#/components/schemas/Pod"
      - type: object
        description: What a nominator learns by a repeat once the pod has been placed.
        required: [apiVersion, kind, metadata, status]
        properties:
          apiVersion: *text
          kind: *text
          metadata: {$ref: "#/components/schemas/Metadata"}
          status:
            type: object
            properties:
              ledger: {type: object, properties: {nomination: {$ref: "#/components/schemas/Nomination"}}}
    NominationRemoval:
      type: object
      required: [namespace, name, result]
      properties:
        namespace: *text
        name: *text
        result: {type: string, enum: [withdrawn, absent]}
        dryRun: *flag
    NominationFigures:
      type: object
      required: [priority, algorithm, nominations, conflicts, ended, obstacles, refused]
      properties:
        priority: *integer
        algorithm: {type: string, description: "A nominator's version, `(unstated)`, `(preemption)`, or `(none)` for pods without a nomination."}
        nominations: *integer
        hitRate: {type: number, description: "Of those that have ended, the part that was bound there."}
        fallbackRate: {type: number, description: The part that was bound elsewhere.}
        conflicts: {type: integer, description: "Replaced by another nominator, or refused as `Damped` or `Preempting`."}
        ended: &counts {type: object, additionalProperties: {type: integer}}
        obstacles: *counts
        refused: *counts
        secondsToBind: &times
          type: object
          required: [count, p50, p99, max]
          properties: {count: *integer, p50: &number {type: number}, p99: *number, max: *number}
        secondsToFilter: *times
        secondsForVictimsToExit: *times
    PodDisruptionBudget:
      type: object
      required: [apiVersion, kind, metadata, spec]
      properties:
        apiVersion: {type: string, const: policy/v1}
        kind: {type: string, const: PodDisruptionBudget}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
          type: object
          properties:
            selector: {type: object, description: "`matchLabels` is returned as `matchExpressions`."}
            minAvailable: &bound {type: [integer, string], examples: [2, 50%]}
            maxUnavailable: *bound
