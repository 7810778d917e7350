# Set the image and the cluster's address, then:
#   openssl rand -hex 16 > http-token
#   kubectl create secret generic lexstream --from-file=kafka-password --from-file=http-token
#   kubectl apply -f deploy/kubernetes.yml
apiVersion: v1
kind: ConfigMap
metadata:
  name: lexstream
data:
  lexstream.properties: |
    partitions=4
    store.memory.mb=1024
    http.host=0.0.0.0
    http.port=8080
    # Add the names of any ingress.
    http.names=lexstream.${env:POD_NAMESPACE}, lexstream.${env:POD_NAMESPACE}.svc, \
      lexstream.${env:POD_NAMESPACE}.svc.cluster.local, \
      ${env:POD_NAME}.lexstream-pods, ${env:POD_NAME}.lexstream-pods.${env:POD_NAMESPACE}.svc.cluster.local
    http.token=${dir:/run/secrets/lexstream:http-token}
    kafka.bootstrap.servers=kafka.example.org:9093
    kafka.security.protocol=SASL_SSL
    kafka.sasl.mechanism=SCRAM-SHA-512
    kafka.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required \
      username="lexstream" password="${dir:/run/secrets/lexstream:kafka-password}";
    kafka.replication.factor=3
    kafka.topic.min.insync.replicas=2
    kafka.num.standby.replicas=1
---
apiVersion: v1
kind: Service
metadata:
  name: lexstream
spec:
  selector:
    app.kubernetes.io/name: lexstream
  ports:
    - name: http
      port: 8080
      targetPort: http
---
apiVersion: v1
kind: Service
metadata:
  name: lexstream-pods
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: lexstream
  ports:
    - name: http
      port: 8080
      targetPort: http
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: lexstream
spec:
  serviceName: lexstream-pods
  replicas: 2
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: lexstream
  template:
    metadata:
      labels:
        app.kubernetes.io/name: lexstream
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: lexstream
          image: registry.example.org/lexstream:0.2.0
          args: [run]
          env:
            - name: LEXSTREAM_CONFIG
              value: /etc/lexstream/lexstream.properties
            - name: POD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: POD_NAMESPACE
              valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
          ports:
            - name: http
              containerPort: 8080
          resources:
            requests:
              cpu: "2"
              memory: 6Gi
            limits:
              memory: 6Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          startupProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 10
            failureThreshold: 6
          # Succeeds whenever lookups do. /ready also fails while Kafka is down, which would take every pod out.
          readinessProbe:
            httpGet: {path: /api/status, port: http}
            timeoutSeconds: 10
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
            - {name: config, mountPath: /etc/lexstream, readOnly: true}
            - {name: secrets, mountPath: /run/secrets/lexstream, readOnly: true}
      volumes:
        - name: tmp
          emptyDir: {}
        - name: config
          configMap:
            name: lexstream
        - name: secrets
          secret:
            secretName: lexstream
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 50Gi
