# Projections and the jobs that replay the log.
paths:
  /v1/ops/clusters/{cluster}/projections:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listProjections
      tags: [Operations]
      summary: Read how far a cluster's views are
      x-roles: [admin, auditor, operator]
      x-namespaces: all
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
          description: All projections, on one page.
          headers: &position
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Projection"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/ops/clusters/{cluster}/projections/{name}/rebuild:
    parameters: &projection
    - $ref: "#/components/parameters/cluster"
    - {name: name, in: path, required: true, example: audit, schema: {type: string}}
    post:
      operationId: rebuild
      summary: Make the views again from the log
      description: New views are filled beside the live ones, and take their place once they have caught up.
      <<: &start
        tags: [Replay]
        x-roles: [admin, operator]
        x-namespaces: all
        x-example-status: 202
        parameters: &remarks
        - $ref: "#/components/parameters/dryRun"
        - $ref: "#/components/parameters/reason"
        - $ref: "#/components/parameters/onBehalfOf"
        - $ref: "#/components/parameters/reference"
        - $ref: "#/components/parameters/jobKey"
        responses:
          <<: *problems
          "413": {$ref: "#/components/responses/TooLarge"}
          "202":
            description: The job is stored, and the request is on its way into the log as `operator.acted`.
            headers:
              Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
              Idempotent-Replayed: {$ref: "#/components/headers/Replayed"}
              Location: {description: "The job's path, unless this is a dry run.", schema: {type: string}}
            content:
              application/json:
                schema:
                  type: object
                  properties:
                    id: {type: string, description: "The job, unless this is a dry run."}
                    total: {type: integer, description: From a dry run; how many events it would replay.}

  /v1/ops/clusters/{cluster}/projections/{name}/compare:
    parameters: *projection
    post:
      <<: *start
      operationId: compare
      summary: Find where the views differ from the log
      description: No view changes. The job succeeds either way, and its `comparison` has the result.

  /v1/ops/clusters/{cluster}/republish:
    parameters:
    - $ref: "#/components/parameters/cluster"
    post:
      <<: *start
      operationId: republish
      summary: Send a range of the log to Kafka again
      description: >-
        The stored bytes, in order and at least once, keyed by the cluster. `from`, `to` and `topic` may
        be given in the query or in the body.
      parameters:
      - name: from
        in: query
        description: The position of the first event.
        schema: {type: integer, minimum: 0, default: 0}
      - name: to
        in: query
        description: The position of the last event; by default the newest.
        schema: {type: integer, minimum: 0}
      - name: topic
        in: query
        description: >-
          By default the live topic. One that is missing is created. A name that starts with `__` or ends
          in `.checkpoints` or `_checkpoints` is refused.
        schema: {type: string, maxLength: 249}
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/jobKey"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                from: {type: integer, minimum: 0}
                to: {type: integer, minimum: 0}
                topic: {type: string, maxLength: 249}
            example: {}

  /v1/ops/clusters/{cluster}/jobs:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listJobs
      tags: [Replay]
      summary: List the jobs of the last 30 days
      x-roles: [admin, auditor, operator]
      x-namespaces: all
      parameters:
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        <<: *problems
        "200":
          description: Newest first, and without their `comparison`.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Job"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/ops/clusters/{cluster}/jobs/{id}:
    parameters: &job
    - $ref: "#/components/parameters/cluster"
    - {name: id, in: path, required: true, example: 00000000-0000-4000-8000-000000000000, schema: {type: string}}
    get:
      operationId: getJob
      tags: [Replay]
      summary: Read a job's state and progress
      x-roles: [admin, auditor, operator]
      x-namespaces: all
      x-example-status: 404
      responses:
        <<: *problems
        "200":
          description: The job.
          headers: *position
          content: &jobContent
            application/json:
              schema: {$ref: "#/components/schemas/Job"}

  /v1/ops/clusters/{cluster}/jobs/{id}/cancel:
    parameters: *job
    post:
      operationId: cancelJob
      tags: [Replay]
      summary: Cancel a job
      description: The live views stay as they are. Records that have been published stay published.
      x-roles: [admin, operator]
      x-namespaces: all
      x-example-status: 404
      parameters: *remarks
      responses:
        <<: *problems
        "413": {$ref: "#/components/responses/TooLarge"}
        "200":
          description: The job, which is cancelled now or was before.
          headers: &noted
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            Idempotent-Replayed: {$ref: "#/components/headers/Replayed"}
          content: *jobContent
        "409":
          description: "`Conflict`: the job has succeeded or failed already. Nothing is recorded."
          headers: *noted
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}

components:
  parameters:
    jobKey:
      name: Idempotency-Key
      in: header
      description: A repeat with this key gets the first answer, for as long as the job is kept.
      schema: {type: string, maxLength: 255}

  schemas:
    Projection:
      type: object
      required: [name, position, lag, state]
      properties:
        name: {type: string}
        position: {type: integer}
        lag: {type: integer, description: In events.}
        state: {type: string, enum: [Running, Failed]}
        stuckAt: {type: integer, description: The position of the event that it cannot take.}
        error: {type: string, description: Why it has stopped. It tries again by itself.}
    Job:
      type: object
      required: [id, kind, state, done, total, actor, createdAt]
      properties:
        id: {type: string}
        kind: {type: string, enum: [Rebuild, Compare, Republish]}
        state:
          type: string
          enum: [Running, Succeeded, Failed, Cancelled]
          description: A job that waits for its turn is `Running` too.
        done: {type: integer, description: In events.}
        total: {type: integer, description: "In events. For a rebuild or comparison, it grows with the log."}
        projection: {type: string}
        topic: {type: string}
        from: {type: integer, description: The first position to republish.}
        to: {type: integer, description: The last one.}
        actor: {type: string}
        onBehalfOf: {type: string}
        reason: {type: string}
        reference: {type: string}
        createdAt: {type: string, format: date-time}
        finishedAt: {type: string, format: date-time}
        error: {type: string, description: "Why it failed or, while it is running, why it has to wait."}
        stuckAt: {type: integer, description: The position of the event that made it fail.}
        comparison: {$ref: "#/components/schemas/ViewComparison"}
    ViewComparison:
      type: object
      required: [position, identical, truncated, differences]
      properties:
        position: {type: integer, description: How far the views were.}
        identical: {type: boolean}
        truncated: {type: boolean, description: There are more differences than these.}
        differences:
          type: array
          maxItems: 100
          items:
            type: object
            required: [kind, table, key]
            properties:
              kind:
                type: string
                enum: [Changed, Missing, Extra]
                description: One wrong value, a row that the live views lack, or one that only they have.
              table: {type: string}
              key: {type: object, additionalProperties: {type: [string, "null"]}}
              position: {type: integer, description: The event that the row begins at.}
              column: {type: string}
              live: {type: string, description: "The value, or the whole row as JSON, cut to 1,000 characters. Absent for null."}
              log: {type: string, description: "The same, as the log gives it."}
