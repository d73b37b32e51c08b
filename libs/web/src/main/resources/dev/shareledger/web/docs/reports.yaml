# Capacity, usage and findings.
paths:
  /v1/audit/clusters/{cluster}/capacity:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listCapacity
      tags: [Audit]
      summary: Report capacity, now or at an earlier moment
      description: >-
        A caller that is limited to some namespaces may ask with `groupBy=tenant`, and gets its own rows.
        The `tenant` filter needs `groupBy=tenant`.
      x-roles: [admin, auditor, operator]
      x-namespaces: all
      parameters:
      - name: groupBy
        in: query
        schema: {type: string, enum: [device, node, pool, tenant], default: device}
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/node"
      - $ref: "#/components/parameters/pool"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/at"
      - $ref: "#/components/parameters/atPosition"
      - $ref: "#/components/parameters/atLeast"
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
          description: One row for each group.
          headers: &position
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/CapacityRow"}}
                  next: {$ref: "#/components/schemas/Next"}

components:
  schemas:
    CapacityRow:
      type: object
      description: Has the names that tell its group from the others.
      required: [shares, capacity]
      properties:
        tenant: {type: string}
        node: {type: string}
        driver: {type: string}
        pool: {type: string}
        device: {type: string}
        deviceUuid: {type: string}
        shareable: {type: boolean}
        devices: {type: integer, description: For a node or a pool.}
        shares: {type: integer}
        capacity:
          type: object
          description: By the capacity's name. A tenant's row has only `allocated`.
          additionalProperties:
            type: object
            required: [allocated]
            properties:
              total: {$ref: "#/components/schemas/Quantity"}
              allocated: {$ref: "#/components/schemas/Quantity"}
              free: {$ref: "#/components/schemas/Quantity"}
      examples:
      - node: node-a
        driver: gpu.example.com
        pool: node-a
        device: gpu-0
        shareable: true
        shares: 1
        capacity: {memory: {total: 80Gi, allocated: 15Gi, free: 65Gi}}
