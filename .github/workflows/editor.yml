name: Editor suite

# It needs a Unity licence, so it runs only when asked. See docs/internals/testing.md.
on:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: unity-licence

jobs:
  editor:
    name: Unity ${{ matrix.unity }}
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      fail-fast: false
      # A licence has few seats.
      max-parallel: 1
      matrix:
        unity: [2022.3.62f2, 6000.0.58f2]
    container:
      image: unityci/editor:ubuntu-${{ matrix.unity }}-base-3
      # Something must reap each Editor that has ended, or it would seem to be running still.
      options: --init
    env:
      UNITY_EDITOR: /opt/unity/Editor/Unity
      UNITY_VERSION: ${{ matrix.unity }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - name: Activate the licence
        id: licence
        env:
          UNITY_EMAIL: ${{ secrets.UNITY_EMAIL }}
          UNITY_PASSWORD: ${{ secrets.UNITY_PASSWORD }}
          UNITY_SERIAL: ${{ secrets.UNITY_SERIAL }}
        shell: bash
        run: |
          # A Personal serial starts with F. It is tied to a machine, and every copy of the image has the same id.
          if [[ $UNITY_SERIAL == F* ]]; then
            dbus-uuidgen >/etc/machine-id
            mkdir -p /var/lib/dbus
            ln -sf /etc/machine-id /var/lib/dbus/machine-id
          fi
          # Unity's licence server often refuses a first try.
          for pause in 0 15 30 60 120; do
            sleep "$pause"
            unity-editor -quit -logFile - -createProject /tmp/licence \
              -username "$UNITY_EMAIL" -password "$UNITY_PASSWORD" -serial "$UNITY_SERIAL" && exit 0
          done
          exit 1
      - name: Run the suite
        run: xvfb-run --auto-servernum npm run test:editor
      - name: Return the licence
        if: always() && steps.licence.outcome == 'success'
        env:
          UNITY_EMAIL: ${{ secrets.UNITY_EMAIL }}
          UNITY_PASSWORD: ${{ secrets.UNITY_PASSWORD }}
        run: >-
          unity-editor -quit -logFile - -projectPath /tmp/licence -returnlicense
          -username "$UNITY_EMAIL" -password "$UNITY_PASSWORD"
