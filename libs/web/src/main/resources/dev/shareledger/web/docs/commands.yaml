# The routes of command-service. SnakeYAML drops a merge within a merge, so each set of problems is whole.
paths:
  /v1/clusters:
    get:
      operationId: listClusters
      tags: [Clusters]
      summary: List the clusters that the token may read
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      parameters: &paging
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "503": {$ref: "#/components/responses/Unavailable"}
        "200":
          description: Clusters by name.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/ClusterHead"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: getCluster
      tags: [Clusters]
      summary: Read a cluster
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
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
          description: The cluster.
          headers: &object
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Cluster"}
    put:
      operationId: createCluster
      tags: [Clusters]
      summary: Create or configure a cluster
      description: >-
        Its name is a DNS subdomain. There can be 10,000 clusters, and none can be deleted. A body with
        `settings` replaces them whole; one without leaves them.
      x-roles: [admin]
      x-namespaces: all
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      - $ref: "#/components/parameters/IfMatch"
      requestBody:
        description: At most 16 KiB.
        content:
          application/json: &clusterBody
            schema:
              type: object
              properties:
                mode: {type: string, enum: [authority, mirror]}
                settings: {$ref: "#/components/schemas/Settings"}
            example: {mode: authority}
          application/yaml: *clusterBody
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
          description: It was there already, and now has these settings.
          headers: &written
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            ETag: {$ref: "#/components/headers/ETag"}
            Idempotent-Replayed: {$ref: "#/components/headers/Replayed"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Cluster"}
        "201":
          description: Created.
          headers: *written
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Cluster"}

  /v1/clusters/{cluster}/status:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: getStatus
      tags: [Operations]
      summary: Read a cluster's owner, database settings and relay lag
      x-roles: [admin, auditor, operator]
      x-namespaces: all
      responses:
        <<: *problems
        "200":
          description: The status.
          headers: &position
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ClusterStatus"}

  /v1/clusters/{cluster}/apply:
    parameters:
    - $ref: "#/components/parameters/cluster"
    post:
      operationId: apply
      tags: [Inventory]
      summary: Create or replace objects
      description: >-
        Takes Namespaces, Nodes, DeviceClasses, ResourceSlices, DeviceTaintRules, ResourceQuotas,
        ResourceClaimTemplates, ResourceClaims, Pods, PodGroups, LimitRanges, RuntimeClasses, PriorityClasses,
        PodDisruptionBudgets, CSINodes, CSIDrivers, StorageClasses, PersistentVolumes and PersistentVolumeClaims;
        other kinds are `skipped`. If one object is invalid or forbidden, none is applied.
        Content that is there already records nothing. `If-Match` needs a body with one object.


        A claim without `status.allocation` is kept `Pending` until it is allocated. One with it is adopted
        as it stands, even in conflict. A pod is queued, or adopted if it has `spec.nodeName`.


        Each object needs its own permission. A `platform` may apply templates, groups, unallocated claims and unplaced pods in its
        namespaces, and an admin that is limited to some namespaces also those Namespaces. The other kinds,
        and adoption, need an admin of the whole cluster.
      x-roles: [admin, platform]
      x-namespaces: some
      x-example-access: {x-roles: [admin], x-namespaces: all} # The example has a node.
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      - $ref: "#/components/parameters/IfMatch"
      - name: namespace
        in: query
        description: For objects that need a namespace and name none. Without it they go to `default`.
        schema: {type: string, maxLength: 63}
      requestBody:
        required: true
        description: One object, several documents or a `List`. At most 10,000 objects and 32 MiB.
        content:
          application/json: &applyBody
            schema:
              anyOf:
              - $ref: "#/components/schemas/List"
              - $ref: "#/components/schemas/InventoryObject"
            example:
              apiVersion: v1
              kind: List
              items:
              - {apiVersion: v1, kind: Namespace, metadata: {name: ml}}
              - apiVersion: v1
                kind: Node
                metadata: {name: node-a, labels: {rack: r1}}
                status: {allocatable: {cpu: "16", memory: 64Gi}}
              - apiVersion: resource.k8s.io/v1
                kind: DeviceClass
                metadata: {name: gpu}
                spec:
                  selectors:
                  - cel: {expression: device.driver == "gpu.example.com"}
              - apiVersion: resource.k8s.io/v1
                kind: ResourceSlice
                metadata: {name: node-a-gpus}
                spec:
                  driver: gpu.example.com
                  nodeName: node-a
                  pool: {name: node-a, generation: 1, resourceSliceCount: 1}
                  devices:
                  - name: gpu-0
                    allowMultipleAllocations: true
                    attributes:
                      uuid: {string: GPU-a0}
                    capacity:
                      memory:
                        value: 80Gi
                        requestPolicy: {default: 10Gi, validRange: {min: 5Gi, step: 5Gi}}
              - apiVersion: resource.k8s.io/v1
                kind: DeviceTaintRule
                metadata: {name: repair}
                spec:
                  deviceSelector: {pool: node-z}
                  taint: {key: example.com/repair, effect: NoSchedule}
              - apiVersion: resource.k8s.io/v1
                kind: ResourceClaimTemplate
                metadata: {name: one-gpu, namespace: ml}
                spec:
                  spec:
                    devices:
                      requests:
                      - {name: gpu, exactly: {deviceClassName: gpu}}
              - apiVersion: v1
                kind: ResourceQuota
                metadata: {name: gpus, namespace: ml}
                spec:
                  hard: {gpu.deviceclass.shareledger.dev/memory: 1Ti}
              - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: kata}, handler: kata, overhead: {podFixed: {cpu: 250m}}}
              - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: urgent}, value: 1000}
              - apiVersion: v1
                kind: LimitRange
                metadata: {name: sizes, namespace: ml}
                spec:
                  limits:
                  - {type: Container, defaultRequest: {cpu: 100m}}
              - apiVersion: scheduling.k8s.io/v1alpha2
                kind: PodGroup
                metadata: {name: team, namespace: ml}
                spec:
                  schedulingPolicy: {gang: {minCount: 2}}
              - apiVersion: policy/v1
                kind: PodDisruptionBudget
                metadata: {name: web, namespace: ml}
                spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
              - apiVersion: storage.k8s.io/v1
                kind: CSIDriver
                metadata: {name: disk.example.com}
                spec: {nodeAllocatableUpdatePeriodSeconds: 60}
              - apiVersion: storage.k8s.io/v1
                kind: CSINode
                metadata: {name: node-a}
                spec: {drivers: [{name: disk.example.com, allocatable: {count: 26}}]}
              - apiVersion: storage.k8s.io/v1
                kind: StorageClass
                metadata: {name: fast}
                provisioner: disk.example.com
              - apiVersion: v1
                kind: PersistentVolume
                metadata: {name: disk-1}
                spec: {csi: {driver: disk.example.com, volumeHandle: vol-0a1b}, claimRef: {namespace: ml, name: data}}
              - apiVersion: v1
                kind: PersistentVolumeClaim
                metadata: {name: data, namespace: ml}
                spec: {storageClassName: fast, volumeName: disk-1}
          application/yaml: *applyBody
      responses:
        <<: *commandProblems
        "200":
          description: What became of each object, in order.
          headers: *written
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Applied"}
        "409":
          description: "`QuotaExceeded` or `LimitExceeded`, for a claim or a pod. Nothing is applied, and the refusal is recorded."
          headers: *written
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}

  /v1/clusters/{cluster}/namespaces:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listNamespaces
      tags: [Inventory]
      summary: List namespaces
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Namespace"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/namespaces/{namespace}:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    get:
      operationId: getNamespace
      tags: [Inventory]
      summary: Read a namespace
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: *object
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Namespace"}
    delete:
      operationId: deleteNamespace
      x-example-status: 409 # The examples' namespace holds a claim.
      tags: [Inventory]
      summary: Delete a namespace
      description: >-
        Takes no body. Its templates go with it. Its quotas stay, since its name can still be used.
      x-roles: [admin]
      x-namespaces: path
      parameters: &deletion
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      - $ref: "#/components/parameters/IfMatch"
      - $ref: "#/components/parameters/uid"
      responses:
        <<: *commandProblems
        "200":
          description: The object as it last stood.
          headers: &decided
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            Idempotent-Replayed: {$ref: "#/components/headers/Replayed"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Namespace"}
        "409":
          description: "`NamespaceInUse`: it still has claims or pods, in any state. The refusal is recorded."
          headers: *decided
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}

  /v1/clusters/{cluster}/nodes:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listNodes
      tags: [Inventory]
      summary: List nodes
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Node"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/nodes/{name}:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/nodeName"
    get:
      operationId: getNode
      tags: [Inventory]
      summary: Read a node
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: *object
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Node"}
    delete:
      operationId: deleteNode
      tags: [Inventory]
      summary: Delete a node
      description: >-
        Takes no body. Shares that have been granted stay allocated.
      x-roles: [admin]
      x-namespaces: all
      parameters: *deletion
      responses:
        <<: *commandProblems
        "200":
          description: The object as it last stood.
          headers: *decided
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Node"}

  /v1/clusters/{cluster}/deviceclasses:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listDeviceClasses
      tags: [Inventory]
      summary: List device classes
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/DeviceClass"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/deviceclasses/{name}:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/className"
    get:
      operationId: getDeviceClass
      tags: [Inventory]
      summary: Read a device class
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: *object
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DeviceClass"}
    delete:
      operationId: deleteDeviceClass
      tags: [Inventory]
      summary: Delete a device class
      description: >-
        Takes no body. Shares that have been granted stay allocated.
      x-roles: [admin]
      x-namespaces: all
      parameters: *deletion
      responses:
        <<: *commandProblems
        "200":
          description: The object as it last stood.
          headers: *decided
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DeviceClass"}

  /v1/clusters/{cluster}/resourceslices:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listResourceSlices
      tags: [Inventory]
      summary: List resource slices
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/ResourceSlice"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/resourceslices/{name}:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/sliceName"
    get:
      operationId: getResourceSlice
      tags: [Inventory]
      summary: Read a resource slice
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: *object
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ResourceSlice"}
    delete:
      operationId: deleteResourceSlice
      tags: [Inventory]
      summary: Delete a resource slice
      description: >-
        Takes no body. Shares that have been granted stay allocated.
      x-roles: [admin]
      x-namespaces: all
      parameters: *deletion
      responses:
        <<: *commandProblems
        "200":
          description: The object as it last stood.
          headers: *decided
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ResourceSlice"}

  /v1/clusters/{cluster}/devicetaintrules:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listDeviceTaintRules
      tags: [Inventory]
      summary: List device taint rules
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/DeviceTaintRule"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/devicetaintrules/{name}:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/ruleName"
    get:
      operationId: getDeviceTaintRule
      tags: [Inventory]
      summary: Read a device taint rule
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: all
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: *object
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DeviceTaintRule"}
    delete:
      operationId: deleteDeviceTaintRule
      tags: [Inventory]
      summary: Delete a device taint rule
      description: >-
        Takes no body. Its devices lose the taint, so claims that wait for them may be granted.
      x-roles: [admin]
      x-namespaces: all
      parameters: *deletion
      responses:
        <<: *commandProblems
        "200":
          description: The object as it last stood.
          headers: *decided
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DeviceTaintRule"}

  /v1/clusters/{cluster}/resourceclaimtemplates:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listAllResourceClaimTemplates
      tags: [Claims]
      summary: List the templates of every namespace that the token may read
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: By namespace and name.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/ResourceClaimTemplate"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/namespaces/{namespace}/resourceclaimtemplates:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    get:
      operationId: listResourceClaimTemplates
      tags: [Claims]
      summary: List a namespace's templates
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/ResourceClaimTemplate"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/namespaces/{namespace}/resourceclaimtemplates/{name}:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    - $ref: "#/components/parameters/templateName"
    get:
      operationId: getResourceClaimTemplate
      tags: [Claims]
      summary: Read a template
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: *object
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ResourceClaimTemplate"}
    delete:
      operationId: deleteResourceClaimTemplate
      tags: [Claims]
      summary: Delete a template
      description: >-
        Takes no body. Claims that were made from it stay.
      x-roles: [admin, platform]
      x-namespaces: path
      parameters: *deletion
      responses:
        <<: *commandProblems
        "200":
          description: The object as it last stood.
          headers: *decided
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ResourceClaimTemplate"}

  /v1/clusters/{cluster}/claims:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listAllClaims
      tags: [Claims]
      summary: List the claims of every namespace that the token may read
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      parameters: &claimFilters
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      - name: state
        in: query
        description: Only the claims in this state.
        schema: {type: string, enum: [Allocated, Waiting, Pending, Releasing, Failed]}
      responses:
        <<: *problems
        "200":
          description: By namespace and name. A waiting claim has no `ahead` or `refusal` here.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/ResourceClaim"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/namespaces/{namespace}/claims:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    get:
      operationId: listClaims
      tags: [Claims]
      summary: List a namespace's claims
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      parameters: *claimFilters
      responses:
        <<: *problems
        "200":
          description: By name. A waiting claim has no `ahead` or `refusal` here.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/ResourceClaim"}}
                  next: {$ref: "#/components/schemas/Next"}
    post:
      operationId: allocate
      tags: [Claims]
      summary: Allocate or queue a claim, or allocate several
      description: >-
        A claim gets all of its devices, on one node, or none. A refused claim is not kept, unless it is
        queued. Several documents, or a `List`, are granted all or none, and are answered with `items`; they
        take neither `queue` nor `If-Match`. A parameter that does not apply gets 422.
      x-roles: [admin, platform]
      x-namespaces: path
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      - $ref: "#/components/parameters/IfMatch"
      - name: node
        in: query
        description: Allocate on this node only. Several claims, at most 32, all go there.
        schema: {type: string, maxLength: 253}
      - name: sameNode
        in: query
        description: With several claims, at most 32, put all of them on one node.
        x-example-values: [] # The example is one claim.
        schema: {type: boolean, default: false}
      - name: queue
        in: query
        description: Keep a claim that gets `NoFit`, `DeviceClassNotFound`, `Frozen`, or `QuotaExceeded` for capacity, waiting, and grant it when it fits.
        schema: {type: boolean, default: false}
      - name: priority
        in: query
        description: Higher goes first in the queue, and may take room that is kept for lower. It preempts nothing.
        schema: {type: integer, minimum: -2147483648, maximum: 2147483647, default: 0}
      - name: waitSeconds
        in: query
        description: With `queue`, the longest wait. Without it a claim waits until it is granted or withdrawn.
        x-example-query: {queue: true}
        schema: {type: integer, minimum: 1, maximum: 2592000}
      - name: ttlSeconds
        in: query
        description: Release the claim this long after its grant, unless it is renewed.
        schema: {type: integer, minimum: 1, maximum: 315360000}
      - name: template
        in: query
        description: Make the claim from this applied ResourceClaimTemplate. The body must then be empty.
        x-example-values: [] # The example has a body.
        schema: {type: string, maxLength: 253}
      - name: name
        in: query
        description: With `template`, the claim's name. Without it one is made from the template's.
        x-example-values: []
        schema: {type: string, maxLength: 253}
      requestBody:
        description: >-
          At most 1,024 claims and 1 MiB. A ResourceClaimTemplate stands for a new claim that is made from it.
        content:
          application/json: &claimBody
            schema:
              anyOf:
              - $ref: "#/components/schemas/ResourceClaim"
              - $ref: "#/components/schemas/ResourceClaimTemplate"
              - $ref: "#/components/schemas/List"
            example:
              apiVersion: resource.k8s.io/v1
              kind: ResourceClaim
              metadata: {name: notebook}
              spec:
                devices:
                  requests:
                  - name: gpu
                    exactly:
                      deviceClassName: gpu
                      capacity: {requests: {memory: 12Gi}}
          application/yaml: *claimBody
      responses:
        <<: *commandProblems
        "200":
          description: Each claim is allocated already, under this name and with this spec.
          headers: *written
          content: &allocated
            application/json:
              schema:
                oneOf:
                - $ref: "#/components/schemas/ResourceClaim"
                - $ref: "#/components/schemas/AllocatedClaims"
        "201":
          description: Allocated.
          headers: *written
          content: *allocated
        "202":
          description: Waiting, now or since earlier. `status.ledger` has `ahead` and `refusal`.
          headers: *written
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ResourceClaim"}
        "409":
          description: >-
            Refused, which is recorded: `NoFit`, `SelectorError`, `SearchBudgetExceeded`, `DeviceClassNotFound`,
            `Frozen`, `LimitExceeded`, `QuotaExceeded`, `NotAllowed`, or `AlreadyExists` if the name is taken by another spec, node or UID.
          headers: *decided
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}

  /v1/clusters/{cluster}/namespaces/{namespace}/claims/{name}:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    - $ref: "#/components/parameters/claimName"
    get:
      operationId: getClaim
      tags: [Claims]
      summary: Read a claim
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      responses:
        <<: *problems
        "200":
          description: The claim. One that waits says why it does not fit now.
          headers: *object
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ResourceClaim"}
    delete:
      operationId: release
      tags: [Claims]
      summary: Release a claim, or withdraw one that holds nothing
      description: >-
        Takes no body. Give `uid`, so that a late repeat cannot free a newer claim of the same name.
      x-roles: [admin, platform]
      x-namespaces: path
      parameters: *deletion
      responses:
        <<: *commandProblems
        "200":
          description: The claim is gone, now or since earlier.
          headers: *decided
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Release"}
        "409":
          description: "`InUse`: a pod or a pod group uses it. The refusal is recorded."
          headers: *decided
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}

  /v1/clusters/{cluster}/namespaces/{namespace}/release:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    post:
      operationId: releaseTogether
      tags: [Claims]
      summary: Release or withdraw several claims, all or none
      x-roles: [admin, platform]
      x-namespaces: path
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [claims]
              additionalProperties: false
              properties:
                claims:
                  type: array
                  minItems: 1
                  maxItems: 1024
                  items:
                    type: object
                    required: [name]
                    additionalProperties: false
                    properties:
                      name: {type: string, maxLength: 253}
                      uid: {type: string, maxLength: 512, description: Another `metadata.uid` gets 412.}
            example: {claims: [{name: worker-0}, {name: worker-1}]}
      responses:
        <<: *commandProblems
        "200":
          description: >-
            Each claim is gone, now or since earlier; in the order given. After a database has been restored, a retry lists
            only the claims that its command changed, and gets a bare `Release` if that was one.
          headers: *decided
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Release"}}
        "409":
          description: "`InUse`: a pod or a pod group uses one of them, so none is released. The refusal is recorded."
          headers: *decided
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}

components:
  parameters:
    namespace:
      {name: namespace, in: path, required: true, example: ml, schema: {type: string, maxLength: 63}}
    claimName:
      {name: name, in: path, required: true, example: notebook, schema: {type: string, maxLength: 253}}
    nodeName:
      {name: name, in: path, required: true, example: node-a, schema: {type: string, maxLength: 253}}
    className:
      {name: name, in: path, required: true, example: gpu, schema: {type: string, maxLength: 253}}
    sliceName:
      {name: name, in: path, required: true, example: node-a-gpus, schema: {type: string, maxLength: 253}}
    ruleName:
      {name: name, in: path, required: true, example: repair, schema: {type: string, maxLength: 253}}
    templateName:
      {name: name, in: path, required: true, example: one-gpu, schema: {type: string, maxLength: 253}}
    dryRun:
      name: dryRun
      in: query
      description: Decide and answer, but record nothing. The key is neither looked up nor used up.
      schema: {type: boolean, default: false}
    reason:
      name: reason
      in: query
      description: Why. Recorded as the caller's word.
      schema: {type: string, maxLength: 1024}
    onBehalfOf:
      name: onBehalfOf
      in: query
      description: For whom. Recorded as the caller's word; it grants nothing.
      schema: {type: string, maxLength: 256}
    reference:
      name: reference
      in: query
      description: A ticket or approval. Recorded as the caller's word.
      schema: {type: string, maxLength: 256}
    uid:
      name: uid
      in: query
      description: Act only on the object with this `metadata.uid`; another gets 412.
      schema: {type: string, maxLength: 512}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: >-
        Quoted or bare; scoped to the caller and the cluster; kept for 24 hours by default. A repeat gets
        the first answer, and waits for it if need be. The same key on another request gets 422.
      schema: {type: string, minLength: 1, maxLength: 255}
    IfMatch:
      name: If-Match
      in: header
      description: >-
        Act only if the object is at one of these versions, quoted or bare, or exists at all for `*`.
        `If-None-Match` and `If-Unmodified-Since` get 422.
      schema: {type: string}

  headers:
    ETag:
      description: >-
        The object's `resourceVersion`, in quotes. Absent if a dry run would have changed the object, or if
        the answer is about several.
      schema: {type: string, pattern: '^"[0-9]+"$'}

  schemas:
    Cluster:
      type: object
      required: [name, mode, settings, createdAt]
      properties:
        name: {type: string, examples: [default]}
        mode: {type: string, enum: [authority, mirror]}
        settings: {$ref: "#/components/schemas/Settings"}
        origin: {type: string, description: The `source` of its events. Absent if a dry run would create it.}
        resourceVersion: {type: string, examples: ["0"]}
        createdAt: {type: string, format: date-time}
    Settings:
      type: object
      description: One that is absent is at its default.
      properties:
        nodeChoice:
          type: string
          description: Which of the nodes that fit is picked, unless the claim's class says.
          enum: [first, pack, spread]
          default: first
        queueOvertakes:
          type: string
          description: How many later claims may pass a waiting one before room is kept for it.
          pattern: "^(0|[1-9][0-9]{0,5})$"
          default: "4"
        sharing:
          type: string
          description: Whether a request gets a part of a shareable device or all of it, unless its class says.
          enum: ["on", canary, "off"]
          default: "on"
        leakSeconds:
          type: string
          description: How long a driver may take to let go before that is a finding.
          pattern: "^[1-9][0-9]{0,5}$"
          default: "300"
        massLoss:
          type: string
          description: How many nodes, lost within five minutes, halt freeing by self-stop. A percentage is at least two.
          pattern: "^([1-9][0-9]{0,5}|(100|[1-9][0-9]?)%)$"
          default: 10%
        resizeSeconds:
          type: string
          description: How long a pod's resize may wait for room, and then for its node.
          pattern: "^[1-9][0-9]{0,5}$"
          default: "600"
        nominations:
          type: string
          description: Whether outside nominations are taken. With `canary`, only where a Namespace or PriorityClass is labelled on.
          enum: ["on", canary, "off"]
          default: "on"
        preemption:
          type: string
          description: Whether waiting pods evict those of lower priority.
          enum: ["on", "off"]
          default: "on"
        victimSeconds:
          type: string
          description: How long a victim is waited for beyond its grace period.
          pattern: "^[1-9][0-9]{0,5}$"
          default: "30"
        volumeReportSeconds:
          type: string
          description: The least time between two reports of a volume limit, unless the second lowers it.
          pattern: "^(0|[1-9][0-9]{0,5})$"
          default: "10"
        skewSeconds:
          type: string
          description: How long what a mirror sees must last to be a finding. The default is 15.
        stuckSeconds:
          type: string
          description: How long a mirrored nomination or resize may take. The default is 300.
        volumeLimitSeconds:
          type: string
          description: How long a reported volume limit is good for. Without it, for ever.
          pattern: "^[1-9][0-9]{0,5}$"
        approveRestarts:
          type: string
          description: Whether a resize that restarts a container needs approval.
          enum: ["true", "false"]
          default: "false"
        approveAbove:
          type: string
          description: A resize that raises a pod's total request past this needs approval.
          examples: ["cpu=8,memory=64Gi"]
        maintenanceWindow:
          type: string
          description: When resizes go ahead without approval, in UTC.
          examples: ["Sat,Sun 22:00-04:00"]
    AllocatedClaims:
      type: object
      required: [items]
      properties:
        items: {type: array, description: In the order given., items: {$ref: "#/components/schemas/ResourceClaim"}}
    ClusterHead:
      type: object
      required: [name, origin, position]
      properties:
        name: {type: string, examples: [default]}
        origin: {type: string}
        position: {type: integer, description: Its newest event.}
    ClusterStatus:
      type: object
      required: [name, origin, position, owner, database, relay]
      properties:
        name: {type: string, examples: [default]}
        origin: {type: string}
        position: {type: integer}
        owner:
          type: object
          required: [live]
          properties:
            replica: {type: string}
            leaseUntil: {type: string, format: date-time}
            live: {type: boolean}
            error: {type: string, description: Why the replica that answered cannot take commands.}
        database:
          type: object
          required: [version, fsync, synchronousCommit]
          properties:
            version: {type: string}
            fsync: {type: string, examples: ["on"]}
            synchronousCommit: {type: string, examples: ["on"]}
        relay:
          type: object
          required: [position, lag, state]
          properties:
            position: {type: integer, description: The newest event that Kafka has acknowledged.}
            lag: {type: integer, description: In events.}
            state: {type: string, enum: [Running, Failing]}
            error: {type: string}
    Applied:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            type: object
            required: [kind, name, result]
            properties:
              kind: {type: string, examples: [Node]}
              namespace: {type: string}
              name: {type: string, examples: [node-a]}
              result: {type: string, enum: [created, configured, unchanged, adopted, skipped]}
              resourceVersion: {type: string, examples: ["2"]}
              detail: {type: string, description: "Why it was skipped, or a warning about it."}
    Release:
      type: object
      required: [namespace, name, result, shares]
      properties:
        namespace: {type: string, examples: [ml]}
        name: {type: string, examples: [notebook]}
        result:
          type: string
          description: With `releasing`, its shares stay charged until their driver reports `Removed`.
          enum: [released, releasing, withdrawn, absent]
        uid: {type: string}
        shares: {type: array, description: The ids of its shares., items: {type: string}}
        dryRun: {type: boolean, const: true}
