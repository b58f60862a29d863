name: Editor suite

# It needs a Unity licence, so it runs only when asked. See docs/editor-suite.md.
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
        unity: [2022.3.62f1, 6000.0.58f1]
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
        run: >-
          unity-editor -quit -logFile - -createProject /tmp/licence
          -username "$UNITY_EMAIL" -password "$UNITY_PASSWORD" -serial "$UNITY_SERIAL"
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
