# Volume limits, attachments and the storage kinds. These are routes of command-service.
paths:
  /v1/clusters/{cluster}/volume-limits:
    parameters: &cluster
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listAllVolumeLimits
      tags: [Volumes]
      summary: List the volume limits of every node
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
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
          description: By node and driver.
          headers: &position
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
          content: &pageOfVolumeLimit
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/VolumeLimit"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/volume-limits/pause:
    parameters: *cluster
    post:
      operationId: pauseVolumeLimits
      tags: [Volumes]
      summary: Stop believing the reports of some limits
      x-roles: [admin, operator]
      x-namespaces: all
      parameters: &command
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json: &pauseVolumeLimitsBody
            schema: {$ref: "#/components/schemas/LimitChoice"}
            example: {driver: disk.example.com}
          application/yaml: *pauseVolumeLimitsBody
      responses:
        <<: &unconditionalProblems
          "400": {$ref: "#/components/responses/Unreadable"}
          "401": {$ref: "#/components/responses/Unauthenticated"}
          "403": {$ref: "#/components/responses/Forbidden"}
          "404": {$ref: "#/components/responses/NotFound"}
          "413": {$ref: "#/components/responses/TooLarge"}
          "422": {$ref: "#/components/responses/Invalid"}
          "429": {$ref: "#/components/responses/Overloaded"}
          "503": {$ref: "#/components/responses/Unavailable"}
        "200":
          description: How many limits it has changed.
          headers: &decided
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            Idempotent-Replayed: {$ref: "#/components/headers/Replayed"}
          content: &oneLimitsSteered
            application/json:
              schema: {$ref: "#/components/schemas/LimitsSteered"}

  /v1/clusters/{cluster}/volume-limits/resume:
    parameters: *cluster
    post:
      operationId: resumeVolumeLimits
      tags: [Volumes]
      summary: Believe their reports again
      x-roles: [admin, operator]
      x-namespaces: all
      parameters: *command
      requestBody:
        required: true
        content:
          application/json: &resumeVolumeLimitsBody
            schema: {$ref: "#/components/schemas/LimitChoice"}
            example: {driver: disk.example.com}
          application/yaml: *resumeVolumeLimitsBody
      responses:
        <<: *unconditionalProblems
        "200":
          description: How many limits it has changed.
          headers: *decided
          content: *oneLimitsSteered

  /v1/clusters/{cluster}/volume-limits/restore:
    parameters: *cluster
    post:
      operationId: restoreVolumeLimits
      tags: [Volumes]
      summary: Go back to their trusted values, and pause
      x-roles: [admin, operator]
      x-namespaces: all
      parameters: *command
      requestBody:
        required: true
        content:
          application/json: &restoreVolumeLimitsBody
            schema: {$ref: "#/components/schemas/LimitChoice"}
            example: {driver: disk.example.com}
          application/yaml: *restoreVolumeLimitsBody
      responses:
        <<: *unconditionalProblems
        "200":
          description: How many limits it has changed.
          headers: *decided
          content: *oneLimitsSteered

  /v1/clusters/{cluster}/volume-limits/accept:
    parameters: *cluster
    post:
      operationId: acceptVolumeLimits
      tags: [Volumes]
      summary: Accept their drivers' rollbacks
      x-roles: [admin, operator]
      x-namespaces: all
      parameters: *command
      requestBody:
        required: true
        content:
          application/json: &acceptVolumeLimitsBody
            schema: {$ref: "#/components/schemas/LimitChoice"}
            example: {driver: disk.example.com}
          application/yaml: *acceptVolumeLimitsBody
      responses:
        <<: *unconditionalProblems
        "200":
          description: How many limits it has changed.
          headers: *decided
          content: *oneLimitsSteered

  /v1/clusters/{cluster}/nodes/{node}/volume-limits:
    parameters: &cluster-limitNode
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/limitNode"
    get:
      operationId: listVolumeLimits
      tags: [Volumes]
      summary: List a node's volume limits
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: By driver.
          headers: *position
          content: *pageOfVolumeLimit

  /v1/clusters/{cluster}/nodes/{node}/volume-limits/{driver}:
    parameters: &cluster-limitNode-storageDriver
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/limitNode"
    - $ref: "#/components/parameters/storageDriver"
    get:
      operationId: getVolumeLimit
      tags: [Volumes]
      summary: Read one driver's limit on a node
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
      responses:
        <<: *problems
        "200":
          description: The limit.
          headers: *position
          content: &oneVolumeLimit
            application/json:
              schema: {$ref: "#/components/schemas/VolumeLimit"}
    put:
      operationId: reportVolumeLimit
      tags: [Volumes]
      summary: Report how many volumes a node can take
      description: >-
        A report that comes before `volumeReportSeconds` have passed gets 429 `TooSoon`, unless it lowers the limit
        or has been asked for.
      x-roles: [admin, node]
      x-namespaces: all
      parameters: *command
      requestBody:
        required: true
        content:
          application/json: &reportVolumeLimitBody
            schema: {$ref: "#/components/schemas/LimitReport"}
            example: {count: 24, sequence: 7, driverVersion: v1.4.0}
          application/yaml: *reportVolumeLimitBody
      responses:
        <<: *unconditionalProblems
        "200":
          description: The limit as it stands now.
          headers: *decided
          content: *oneVolumeLimit
        "409":
          description: "Refused, which is recorded: `Outdated` for an older sequence or driver."
          headers: *decided
          content: &problem
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}

  /v1/clusters/{cluster}/nodes/{node}/attachments/{driver}/{volume}:
    parameters: &cluster-limitNode-storageDriver-volume
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/limitNode"
    - $ref: "#/components/parameters/storageDriver"
    - $ref: "#/components/parameters/volume"
    put:
      operationId: attach
      tags: [Volumes]
      summary: Take a slot before attaching a volume
      description: >-
        Takes no body.
      x-roles: [admin, node]
      x-namespaces: all
      parameters: *command
      responses:
        <<: *unconditionalProblems
        "200":
          description: It has a slot, now or since earlier.
          headers: *decided
          content: &oneVolumeSlot
            application/json:
              schema: {$ref: "#/components/schemas/VolumeSlot"}
        "409":
          description: "Refused, which is recorded: `VolumeLimitReached`, `Frozen` or `LimitExceeded`."
          headers: *decided
          content: *problem
    delete:
      operationId: detach
      tags: [Volumes]
      summary: Give a slot back
      description: >-
        Takes no body.
      x-roles: [admin, node]
      x-namespaces: all
      parameters: *command
      responses:
        <<: *unconditionalProblems
        "200":
          description: It has no slot, now or since earlier.
          headers: *decided
          content: *oneVolumeSlot

  /v1/clusters/{cluster}/nodes/{node}/attachments/{driver}/{volume}/status:
    parameters: *cluster-limitNode-storageDriver-volume
    post:
      operationId: reportAttachment
      tags: [Volumes]
      summary: Say how attaching went
      description: >-
        A failure frees the slot, except one of the network. Only one of capacity lowers the limit.
      x-roles: [admin, node]
      x-namespaces: all
      parameters: *command
      requestBody:
        required: true
        content:
          application/json: &reportAttachmentBody
            schema: {$ref: "#/components/schemas/AttachmentReport"}
            example: {state: Attached}
          application/yaml: *reportAttachmentBody
      responses:
        <<: *unconditionalProblems
        "200":
          description: The volume as it stands now.
          headers: *decided
          content: *oneVolumeSlot

  /v1/clusters/{cluster}/csinodes:
    parameters: *cluster
    get:
      operationId: listCSINodes
      tags: [Volumes]
      summary: List CSI nodes
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content: &pageOfCSINode
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/CSINode"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/csinodes/{name}:
    parameters: &cluster-csiNodeName
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/csiNodeName"
    get:
      operationId: getCSINode
      tags: [Volumes]
      summary: Read a CSI node
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: &object
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            ETag: {$ref: "#/components/headers/ETag"}
          content: &oneCSINode
            application/json:
              schema: {$ref: "#/components/schemas/CSINode"}
    delete:
      operationId: deleteCSINode
      tags: [Volumes]
      summary: Delete a CSI node
      description: >-
        Takes no body.
      x-roles: [admin]
      x-namespaces: all
      parameters: &conditional
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      - $ref: "#/components/parameters/IfMatch"
      - $ref: "#/components/parameters/uid"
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
          description: The object as it last stood.
          headers: *decided
          content: *oneCSINode

  /v1/clusters/{cluster}/csidrivers:
    parameters: *cluster
    get:
      operationId: listCSIDrivers
      tags: [Volumes]
      summary: List CSI drivers
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content: &pageOfCSIDriver
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/CSIDriver"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/csidrivers/{name}:
    parameters: &cluster-csiDriverName
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/csiDriverName"
    get:
      operationId: getCSIDriver
      tags: [Volumes]
      summary: Read a CSI driver
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: *object
          content: &oneCSIDriver
            application/json:
              schema: {$ref: "#/components/schemas/CSIDriver"}
    delete:
      operationId: deleteCSIDriver
      tags: [Volumes]
      summary: Delete a CSI driver
      description: >-
        Takes no body.
      x-roles: [admin]
      x-namespaces: all
      parameters: *conditional
      responses:
        <<: *commandProblems
        "200":
          description: The object as it last stood.
          headers: *decided
          content: *oneCSIDriver

  /v1/clusters/{cluster}/storageclasses:
    parameters: *cluster
    get:
      operationId: listStorageClasses
      tags: [Volumes]
      summary: List storage classes
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content: &pageOfStorageClass
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/StorageClass"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/storageclasses/{name}:
    parameters: &cluster-storageClassName
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/storageClassName"
    get:
      operationId: getStorageClass
      tags: [Volumes]
      summary: Read a storage class
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: *object
          content: &oneStorageClass
            application/json:
              schema: {$ref: "#/components/schemas/StorageClass"}
    delete:
      operationId: deleteStorageClass
      tags: [Volumes]
      summary: Delete a storage class
      description: >-
        Takes no body.
      x-roles: [admin]
      x-namespaces: all
      parameters: *conditional
      responses:
        <<: *commandProblems
        "200":
          description: The object as it last stood.
          headers: *decided
          content: *oneStorageClass

  /v1/clusters/{cluster}/persistentvolumes:
    parameters: *cluster
    get:
      operationId: listPersistentVolumes
      tags: [Volumes]
      summary: List persistent volumes
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content: &pageOfPersistentVolume
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/PersistentVolume"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/persistentvolumes/{name}:
    parameters: &cluster-persistentVolumeName
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/persistentVolumeName"
    get:
      operationId: getPersistentVolume
      tags: [Volumes]
      summary: Read a persistent volume
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: *object
          content: &onePersistentVolume
            application/json:
              schema: {$ref: "#/components/schemas/PersistentVolume"}
    delete:
      operationId: deletePersistentVolume
      tags: [Volumes]
      summary: Delete a persistent volume
      description: >-
        Takes no body.
      x-roles: [admin]
      x-namespaces: all
      parameters: *conditional
      responses:
        <<: *commandProblems
        "200":
          description: The object as it last stood.
          headers: *decided
          content: *onePersistentVolume

  /v1/clusters/{cluster}/persistentvolumeclaims:
    parameters: *cluster
    get:
      operationId: listAllPersistentVolumeClaims
      tags: [Volumes]
      summary: List the volume claims of every namespace that the token may read
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: By namespace and name.
          headers: *position
          content: &pageOfPersistentVolumeClaim
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/PersistentVolumeClaim"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/namespaces/{namespace}/persistentvolumeclaims:
    parameters: &cluster-namespace
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    get:
      operationId: listPersistentVolumeClaims
      tags: [Volumes]
      summary: List a namespace's volume claims
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content: *pageOfPersistentVolumeClaim

  /v1/clusters/{cluster}/namespaces/{namespace}/persistentvolumeclaims/{name}:
    parameters: &cluster-namespace-persistentVolumeClaimName
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    - $ref: "#/components/parameters/persistentVolumeClaimName"
    get:
      operationId: getPersistentVolumeClaim
      tags: [Volumes]
      summary: Read a volume claim
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: *object
          content: &onePersistentVolumeClaim
            application/json:
              schema: {$ref: "#/components/schemas/PersistentVolumeClaim"}
    delete:
      operationId: deletePersistentVolumeClaim
      tags: [Volumes]
      summary: Delete a volume claim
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
          content: *onePersistentVolumeClaim

components:
  parameters:
    storageDriver:
      {name: driver, in: path, required: true, example: disk.example.com, schema: {type: string, maxLength: 63}}
    limitNode:
      {name: node, in: path, required: true, example: node-a, schema: {type: string, maxLength: 253}}
    volume:
      name: volume
      in: path
      required: true
      description: A PersistentVolume's name, or else a handle without a slash.
      example: disk-1
      schema: {type: string, maxLength: 253}
    csiNodeName:
      {name: name, in: path, required: true, example: node-a, schema: {type: string, maxLength: 253}}
    csiDriverName:
      {name: name, in: path, required: true, example: disk.example.com, schema: {type: string, maxLength: 253}}
    storageClassName:
      {name: name, in: path, required: true, example: fast, schema: {type: string, maxLength: 253}}
    persistentVolumeName:
      {name: name, in: path, required: true, example: disk-1, schema: {type: string, maxLength: 253}}
    persistentVolumeClaimName:
      {name: name, in: path, required: true, example: data, schema: {type: string, maxLength: 253}}
  schemas:
    LimitReport:
      type: object
      description: Has `count` and `sequence`, or else `error`.
      properties:
        count: {type: integer, minimum: 0, maximum: 2147483647}
        sequence: {type: integer, minimum: 0, description: "It only rises, also over restarts."}
        driverVersion: {type: string, maxLength: 63, description: Required once a report has had one.}
        error: {type: string, maxLength: 1024, description: Why the driver could not find its limit out.}
    AttachmentReport:
      type: object
      required: [state]
      properties:
        state: {type: string, enum: [Attached, Failed]}
        failure: {type: string, description: Required with `Failed`., enum: [capacity, permission, topology, network]}
        message: {type: string, maxLength: 1024}
    LimitChoice:
      type: object
      description: The limits that meet all that is given, which must be something.
      properties:
        nodes: {type: array, maxItems: 1000, items: &text {type: string}}
        driver: *text
        nodeSelector: {type: object, additionalProperties: *text}
    LimitsSteered:
      type: object
      required: [matched, changed, result]
      properties:
        <<: &answer
          result: {type: string, description: Only in the answer to a command., enum: [recorded, unchanged]}
          dryRun: &flag {type: boolean, const: true}
        matched: &integer {type: integer}
        changed: *integer
    VolumeSlot:
      type: object
      required: [volume, slot, node, driver, state, attached, result]
      properties:
        <<: &figures
          node: *text
          driver: *text
          state: {type: string, enum: [Current, Expired, Exhausted, Recovering]}
          limit: {type: integer, description: How many volumes it may have with a new one. Absent for any number.}
          attached: *integer
          free: {type: integer, description: What attachments leave of the limit.}
        result: {type: string, enum: [recorded, unchanged]}
        dryRun: *flag
        volume: *text
        slot: {type: string, enum: [None, Granted, Confirmed]}
    VolumeLimit:
      type: object
      required: [node, driver, state, attached, over, errors, attachments]
      properties:
        <<: [*figures, *answer]
        count: {type: integer, description: The newest value that was believed.}
        used: {type: integer, description: "The volumes that are attached, or that pods there use. Not in a report."}
        over: {type: integer, description: By how many its use exceeds its count.}
        sequence: *integer
        driverVersion: *text
        reportedAt: &time {type: string, format: date-time}
        refreshAt: {type: string, format: date-time, description: When its driver is to report next. Not in a report.}
        expiresAt: *time
        trusted: {type: integer, description: What a restore goes back to.}
        paused: *flag
        withheld: {type: integer, description: A value that waits for an operator.}
        rollback:
          type: object
          description: The newest report of an older driver.
          properties: {count: *integer, sequence: *integer, driverVersion: *text, at: *time}
        errors: {type: integer, description: Failed queries and exhaustions in a row.}
        attachments:
          type: array
          items:
            type: object
            required: [volume, handle, since, confirmed]
            properties: {volume: *text, handle: *text, since: *time, confirmed: {type: boolean}}
    PodVolumes:
      type: array
      description: Those of its volumes that exist and take a slot.
      items:
        type: object
        required: [driver, volume, handle]
        properties: {driver: *text, volume: *text, handle: *text}

    CSINode:
      type: object
      required: [apiVersion, kind, metadata, spec]
      properties:
        apiVersion: {type: string, const: storage.k8s.io/v1}
        kind: {type: string, const: CSINode}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
          type: object
          properties:
            drivers:
              type: array
              maxItems: 32
              items:
                type: object
                required: [name]
                properties: {name: *text, allocatable: {type: object, properties: {count: *integer}}}
    CSIDriver:
      type: object
      required: [apiVersion, kind, metadata, spec]
      properties:
        apiVersion: {type: string, const: storage.k8s.io/v1}
        kind: {type: string, const: CSIDriver}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
          type: object
          properties:
            nodeAllocatableUpdatePeriodSeconds: {type: integer, minimum: 10}
    StorageClass:
      type: object
      required: [apiVersion, kind, metadata, provisioner]
      properties:
        apiVersion: {type: string, const: storage.k8s.io/v1}
        kind: {type: string, const: StorageClass}
        metadata: {$ref: "#/components/schemas/Metadata"}
        provisioner: *text
        allowedTopologies: {type: array, items: {type: object}}
    PersistentVolume:
      type: object
      required: [apiVersion, kind, metadata, spec]
      properties:
        apiVersion: {type: string, const: v1}
        kind: {type: string, const: PersistentVolume}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
          type: object
          properties:
            csi: {type: object, description: A migrated source is returned as this., properties: {driver: *text, volumeHandle: *text}}
            claimRef: {type: object, properties: {namespace: *text, name: *text}}
            nodeAffinity: {type: object}
    PersistentVolumeClaim:
      type: object
      required: [apiVersion, kind, metadata, spec]
      properties:
        apiVersion: {type: string, const: v1}
        kind: {type: string, const: PersistentVolumeClaim}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
          type: object
          properties:
            accessModes: {type: array, description: Only `ReadWriteOncePod` is kept., items: *text}
            storageClassName: *text
            volumeName: *text
