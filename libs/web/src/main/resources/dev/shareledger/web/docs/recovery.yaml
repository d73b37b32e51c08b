# Freezing, and recovering a log. These are routes of command-service.
paths:
  /v1/clusters/{cluster}/freezes:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listFreezes
      tags: [Recovery]
      summary: List the freezes in force
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      parameters:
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
          description: The cluster's own freeze, then those of namespaces by name.
          headers: &position
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      required: [since, resourceVersion]
                      properties:
                        namespace: {type: string, description: Absent for the whole cluster.}
                        since: {type: string, format: date-time}
                        resourceVersion: {type: string, description: The position of the event that began it.}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/freeze:
    parameters:
    - $ref: "#/components/parameters/cluster"
    put:
      operationId: freezeCluster
      summary: Freeze the cluster
      description: New claims are refused with 409 `Frozen`. Releases and changes to the inventory go on.
      x-namespaces: all
      <<: &freezing
        tags: [Recovery]
        x-roles: [admin, operator]
        parameters:
        - $ref: "#/components/parameters/dryRun"
        - $ref: "#/components/parameters/reason"
        - $ref: "#/components/parameters/onBehalfOf"
        - $ref: "#/components/parameters/reference"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/IfMatch"
        responses:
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
            description: How it stands now. A repeat changes nothing.
            headers:
              Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
              ETag: {$ref: "#/components/headers/ETag"}
              Idempotent-Replayed: {$ref: "#/components/headers/Replayed"}
            content:
              application/json:
                schema:
                  type: object
                  required: [result, frozen]
                  properties:
                    namespace: {type: string}
                    result: {type: string, enum: [frozen, thawed, unchanged]}
                    frozen: {type: boolean}
                    since: {type: string, format: date-time}
                    dryRun: {type: boolean, const: true}
    delete:
      <<: *freezing
      operationId: thawCluster
      summary: Thaw the cluster
      description: A namespace's own freeze stays.
      x-namespaces: all

  /v1/clusters/{cluster}/namespaces/{namespace}/freeze:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - {name: namespace, in: path, required: true, example: ml, schema: {type: string, maxLength: 63}}
    put:
      <<: *freezing
      operationId: freezeNamespace
      summary: Freeze one tenant
      description: There can be 10,000 freezes in a cluster.
      x-namespaces: path
    delete:
      <<: *freezing
      operationId: thawNamespace
      summary: Thaw one tenant
      x-namespaces: path

  /v1/clusters/{cluster}/recovery:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: getRecovery
      tags: [Recovery]
      summary: Compare the log with what has been published of it
      x-roles: [admin, auditor, operator]
      x-namespaces: all
      responses:
        <<: *problems
        "200": &report
          description: How the log stands.
          headers: *position
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Recovery"}
    post:
      operationId: retryRecovery
      tags: [Recovery]
      summary: Search Kafka again for lost events
      description: This does nothing unless the state is `TailLost` or `Failed`.
      x-roles: [admin, operator]
      x-namespaces: all
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      responses:
        <<: *problems
        "200": *report

  /v1/clusters/{cluster}/recovery/accept-loss:
    parameters:
    - $ref: "#/components/parameters/cluster"
    post:
      operationId: acceptLoss
      tags: [Recovery]
      summary: Go on without the lost events, under a new origin
      description: >-
        The word is recorded as an `origin.changed` event, and the views are rebuilt. A repeat
        changes nothing, with or without an idempotency key.
      x-roles: [admin, operator]
      x-namespaces: all
      x-example-status: 412
      x-example-query: {keep: 2, reason: INC-7}
      parameters:
      - name: keep
        in: query
        required: true
        description: The `size` that `GET /recovery` shows, so that the word covers no other loss.
        example: 2
        schema: {type: integer, minimum: 0}
      - {name: reason, in: query, required: true, example: INC-7, schema: {type: string, maxLength: 1024}}
      - name: freeze
        in: query
        description: Freezes the cluster in the same commit, since drivers may still hold the lost grants.
        schema: {type: boolean, default: false}
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      responses:
        <<: *problems
        "412":
          description: "`PreconditionFailed`: nothing is lost, or `keep` is not the log's size."
          content: &problem
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
        "200":
          description: The cluster takes commands again.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [result, position]
                properties:
                  result: {type: string, enum: [accepted, unchanged]}
                  origin: {type: string, description: The new one. A dry run has none.}
                  position: {type: integer, description: Of the event that records the word.}

  /v1/clusters/{cluster}/restore:
    parameters:
    - $ref: "#/components/parameters/cluster"
    post:
      operationId: restore
      tags: [Recovery]
      summary: Restore a cluster from an export
      description: >-
        The cluster must have no events, or have lost its tail. The whole export is checked and replayed
        before any of it is written. Unless Kafka has a checkpoint that covers it, the log goes on under
        a new origin. A repeat changes nothing, with or without an idempotency key.
      x-roles: [admin]
      x-namespaces: all
      x-example-status: 422
      parameters:
      - name: Ledger-Checkpoint
        in: header
        required: true
        description: The export's signed checkpoint, in base64.
        schema: {type: string}
      - name: Ledger-Key
        in: header
        required: true
        description: The verifier key that has signed it.
        schema: {type: string}
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      requestBody:
        description: One event on each line; at most 256 GiB.
        content:
          application/x-ndjson:
            schema: {type: string}
      responses:
        <<: *problems
        "409":
          description: "`AlreadyExists`: the cluster has events of its own. Nothing is recorded."
          content: *problem
        "413": {$ref: "#/components/responses/TooLarge"}
        "200":
          description: The log has these events already, or this is a dry run.
          headers: *position
          content: &restored
            application/json:
              schema:
                type: object
                required: [result, size]
                properties:
                  result: {type: string, enum: [accepted, unchanged]}
                  size: {type: integer}
                  dryRun: {type: boolean, const: true}
        "202":
          description: The export is sound, and is being written. `GET /recovery` shows how far.
          headers: *position
          content: *restored

components:
  schemas:
    Recovery:
      type: object
      required: [cluster, state, detail, origin, size]
      properties:
        cluster: {type: string}
        state:
          type: string
          description: Only a log that is `Whole` takes commands.
          enum: [Whole, Recovering, Restoring, WaitingForKafka, TailLost, Failed]
        detail: {type: string}
        origin: {type: string}
        size: {type: integer, description: The events that the database holds.}
        checkpoint: {type: string, description: The newest signed checkpoint that Kafka has.}
        done: {type: integer}
        total: {type: integer, description: 0 while it is not known.}
        loss:
          type: object
          description: With `TailLost`.
          required: [from, forked, strandedCount, stranded]
          properties:
            from: {type: integer, description: The first position that is lost.}
            to: {type: integer, description: The last one. Absent if Kafka has no checkpoint either.}
            after: {type: string, format: date-time, description: When the last event that is kept was recorded.}
            forked: {type: boolean, description: Whether the log also has other events than were published.}
            strandedCount: {type: integer, description: "Lost events that Kafka has, but that follow a gap."}
            stranded:
              type: array
              description: The first 1,000 of them.
              items:
                type: object
                required: [position, time, type, actor, shares]
                properties:
                  position: {type: integer}
                  time: {type: string, format: date-time}
                  type: {type: string}
                  subject: {type: string}
                  actor: {type: string}
                  node: {type: string, description: The node whose drivers it concerns.}
                  shares: {type: array, items: {type: string}}
