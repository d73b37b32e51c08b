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

components:
  schemas:
    Projection:
      type: object
      required: [name, position, lag, state]
      properties:
        name: {type: string}
        position: {type: integer}
        lag: {type: integer, description: In events.}
        state: {type: string, enum: [Running, Failed]}
        error: {type: string}
