# Mirrors the cluster that it runs in. Set the image and the two variables, and make the Secret:
# docs/mirror.md has the commands.
apiVersion: v1
kind: Namespace
metadata:
  name: shareledger
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: shareledger-mirror
  namespace: shareledger
---
# Nodes and pods are required. The mirror goes on without any other kind that is taken out.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: shareledger-mirror
rules:
  - apiGroups: [""]
    resources: [nodes, pods, namespaces, resourcequotas, limitranges, persistentvolumes, persistentvolumeclaims]
    verbs: [list, watch]
  - apiGroups: [resource.k8s.io]
    resources: [deviceclasses, resourceslices, devicetaintrules, resourceclaims, resourceclaimtemplates]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [csinodes, csidrivers, storageclasses]
    verbs: [list, watch]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses, podgroups]
    verbs: [list, watch]
  - apiGroups: [node.k8s.io]
    resources: [runtimeclasses]
    verbs: [list, watch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: shareledger-mirror
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: shareledger-mirror
subjects:
  - kind: ServiceAccount
    name: shareledger-mirror
    namespace: shareledger
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shareledger-mirror
  namespace: shareledger
spec:
  # The ledger hears only the newest mirror of a cluster, so two would keep displacing each other.
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: shareledger-mirror
  template:
    metadata:
      labels:
        app.kubernetes.io/name: shareledger-mirror
    spec:
      serviceAccountName: shareledger-mirror
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: mirror
          image: shareledger:0.1.0
          args: [mirror, --token-file, /var/run/secrets/shareledger/token]
          env:
            - name: SHARELEDGER_SERVER
              value: https://shareledger.example.com
            - name: SHARELEDGER_CLUSTER
              value: prod
            - name: JAVA_OPTS
              value: -Xmx256m
          resources:
            requests:
              cpu: 100m
              memory: 512Mi
            limits:
              memory: 512Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: token
              mountPath: /var/run/secrets/shareledger
              readOnly: true
            - name: lists
              mountPath: /tmp
      volumes:
        - name: token
          secret:
            secretName: shareledger-mirror
        - name: lists
          emptyDir:
            sizeLimit: 2Gi
