# Exports, checkpoints and proofs.
paths:
  /v1/audit/clusters/{cluster}/checkpoint:
    parameters: &cluster
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: getCheckpoint
      summary: Read the newest signed checkpoint
      <<: &anyAuditor
        tags: [Proofs]
        x-roles: [admin, auditor, operator]
        x-namespaces: some
      parameters: &waiting
      - $ref: "#/components/parameters/signedAtLeast"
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
          description: A C2SP signed note, with the origin, the number of events and their root hash.
          headers: &position
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
          content:
            text/plain:
              schema: {type: string, pattern: "^\\S+\\n[0-9]+\\n\\S{44}\\n\\n(\u2014 \\S+ \\S+\\n)+$"}
  /v1/audit/clusters/{cluster}/key:
    parameters: *cluster
    get:
      <<: *anyAuditor
      operationId: getKey
      summary: Read the key of the newest checkpoint
      description: Save it once, and check later checkpoints against the saved copy.
      parameters: *waiting
      responses:
        <<: *problems
        "200":
          description: A C2SP verifier key, on one line.
          headers: *position
          content: &keys
            text/plain:
              schema: {type: string, pattern: "^([^+\\s]+\\+[0-9a-f]{8}\\+\\S{44}\\n)+$"}
  /v1/audit/clusters/{cluster}/keys:
    parameters: *cluster
    get:
      <<: *anyAuditor
      operationId: listKeys
      summary: List every key that has signed for the cluster
      parameters: *waiting
      responses:
        <<: *problems
        "200":
          description: One verifier key on each line, oldest first, under all of the cluster's origins.
          headers: *position
          content: *keys
  /v1/audit/clusters/{cluster}/proofs/inclusion:
    parameters: *cluster
    get:
      <<: *anyAuditor
      operationId: proveInclusion
      summary: Prove that an event is in a checkpoint
      x-example-query: {position: 0}
      parameters:
      - {name: position, in: query, required: true, example: 0, schema: {type: integer, minimum: 0}}
      - name: size
        in: query
        description: The checkpoint's size; by default, that of the newest, once it covers the event.
        schema: {type: integer, minimum: 1}
      - $ref: "#/components/parameters/signedAtLeast"
      responses:
        <<: *problems
        "200":
          description: The RFC 6962 audit path, from the leaf upwards.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [position, size, hashes]
                properties:
                  position: {type: integer}
                  size: {type: integer}
                  hashes: {$ref: "#/components/schemas/Hashes"}
  /v1/audit/clusters/{cluster}/proofs/consistency:
    parameters: *cluster
    get:
      <<: *anyAuditor
      operationId: proveConsistency
      summary: Prove that one checkpoint continues another
      x-example-query: {from: 1}
      parameters:
      - name: from
        in: query
        required: true
        description: The older checkpoint's size.
        example: 1
        schema: {type: integer, minimum: 0}
      - name: to
        in: query
        description: The newer checkpoint's size; by default, that of the newest.
        x-example-values: [1, 2]
        schema: {type: integer, minimum: 0}
      - $ref: "#/components/parameters/signedAtLeast"
      responses:
        <<: *problems
        "200":
          description: The RFC 6962 consistency proof. It is empty from size 0, and between equal sizes.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [from, to, hashes]
                properties:
                  from: {type: integer}
                  to: {type: integer}
                  hashes: {$ref: "#/components/schemas/Hashes"}
  /v1/audit/clusters/{cluster}/proofs/stored:
    parameters: *cluster
    get:
      <<: *anyAuditor
      operationId: listStoredHashes
      summary: List the hashes that proofs are made from
      description: They are sent as they are stored. `shareledger verify` compares them with the events.
      x-namespaces: all
      parameters:
      - name: fromPosition
        in: query
        description: The first position.
        schema: {type: integer, minimum: 0, default: 0}
      - name: limit
        in: query
        description: How many positions to cover.
        schema: {type: integer, minimum: 1, maximum: 10000, default: 10000}
      - $ref: "#/components/parameters/signedAtLeast"
      responses:
        <<: *problems
        "200":
          description: One item for each of those positions that has a row.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      required: [position, hashes, recordedAt, endsCommand]
                      properties:
                        recordedAt: {type: string}
                        endsCommand: {type: boolean}
                        position: {type: integer}
                        hashes:
                          type: string
                          description: In base64, the leaf hash and then the root of each subtree that it completes, smallest first.
  /v1/audit/clusters/{cluster}/export:
    parameters: *cluster
    get:
      <<: *anyAuditor
      operationId: export
      summary: Download the log
      description: >-
        Rows are sent as they are stored, even if some were edited or removed; `shareledger verify` judges them.
        An answer that fails on the way ends without HTTP's last chunk.
      x-namespaces: all
      parameters:
      - name: size
        in: query
        description: Stop before this position; by default, at the newest checkpoint's size.
        schema: {type: integer, minimum: 0}
      - name: fromPosition
        in: query
        description: The first event to send, for resuming.
        schema: {type: integer, minimum: 0, default: 0}
      - $ref: "#/components/parameters/signedAtLeast"
      responses:
        <<: *problems
        "200":
          description: One event on each line. A line without its newline is the Merkle leaf.
          headers: *position
          content:
            application/jsonl:
              schema: {type: string}
  /v1/audit/clusters/{cluster}/evidence:
    parameters: *cluster
    get:
      <<: *anyAuditor
      operationId: getEvidence
      summary: Download an evidence bundle
      description: >-
        The events of a share, a tenant or a device within a window, after the grants of the shares that were
        held as it opened, each with its inclusion proof. Give `shareId`, `tenant` or `device`. At most 100,000
        events. `shareledger verify --bundle` checks it offline. It proves inclusion, not completeness.
      x-example-query: {device: gpu-0}
      parameters:
      - $ref: "#/components/parameters/shareId"
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/claim"
      - $ref: "#/components/parameters/pod"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/node"
      - $ref: "#/components/parameters/from"
      - $ref: "#/components/parameters/to"
      - $ref: "#/components/parameters/atLeast"
      responses:
        <<: *problems
        "200":
          description: A header with the signed checkpoint, and then a proof and an event on each two lines.
          headers: *position
          content:
            application/jsonl:
              schema: {type: string}

components:
  parameters:
    signedAtLeast:
      name: atLeast
      in: query
      description: Wait up to five seconds for a checkpoint that covers this position.
      schema: {type: integer, minimum: 0}
  schemas:
    Hashes:
      type: array
      description: SHA-256 hashes, in base64.
      items: {type: string, minLength: 44, maxLength: 44}
